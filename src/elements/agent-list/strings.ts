export const strings = {
  agents: 'Agents',
  add: 'Add an agent',
  none: 'No agents yet',
  options: 'Options for {name}',
  moved: '{name} is now {place} of {count}',
  status: {
    thinking: 'thinking…',
    speaking: 'speaking…',
    failed: 'failed',
    picked: 'your pick',
    next: 'next',
    then: 'then',
    chair: 'sums up',
    muted: 'muted',
  },
};
