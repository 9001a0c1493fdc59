export const strings = {
  mentions: 'Agents to mention',
  mentionCount: { one: '{count} agent. Tab completes {name}.', other: '{count} agents. Tab completes {name}.' },
};
