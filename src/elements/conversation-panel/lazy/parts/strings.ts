/** The words for what a message holds besides text. */
export const strings = {
  reasoning: 'Reasoning',
  reasoningNow: 'Thinking…',
  reasonedFor: (seconds: number) => `Thought for ${seconds} s`,
  aside: (name: string) => `Set aside: ${name} went on to speak for someone else`,
  restoreAside: 'Put it back',

  toolState: {
    input: 'Preparing…',
    running: 'Running…',
    approval: 'Waiting for you',
    done: 'Done',
    failed: 'Failed',
    denied: 'Denied',
  },
  toolInput: 'Arguments',
  toolOutput: 'Result',
  toolQuestion: (agent: string, tool: string) => `${agent} wants to use ${tool}.`,
  approve: 'Approve',
  deny: 'Deny',
  shortened: (count: number) => `… and ${count.toLocaleString()} more characters`,

  sources: 'Sources',
  untitledSource: 'Untitled source',
  untitledFile: 'File',
  loadImage: (name: string, host: string) => `Load image: ${name} (${host})`,
  save: (name: string) => `Save ${name}`,

  whisperTo: (names: string) => `Whisper to ${names}`,
  whisperedAnswer: (names: string) => (names ? `Whisper to you and ${names}` : 'Whisper to you'),
  removedAgent: 'a removed agent',
  summary: 'Summary',
  excluded: 'Left out of what the agents see',
  versions: 'Versions',
  version: (place: number, count: number) => `${place} of ${count}`,
  previous: 'Previous version',
  next: 'Next version',
};
