/** The words of the panel's first load. What loads later has its own in lazy/strings.ts. */
export const strings = {
  thread: 'Conversation',
  empty: 'No messages yet',
  emptyHint: (name: string) => `Write a message, and ${name} answers first.`,
  round: (round: number) => `Round ${round}`,

  thinking: 'Thinking…',
  actions: 'Actions',
  stopped: 'Stopped',
  interrupted: (name: string) => `${name} was interrupted before finishing.`,
  failed: (name: string) => `${name} could not answer.`,
  retry: 'Retry',
  skip: (name: string) => `Skip ${name}`,

  waitsFor: { turn: 'Waiting for the reply to finish', network: 'Waiting for the network', person: 'Not sent yet' },
  cancel: 'Cancel',
  dismiss: 'Dismiss',
  nobodyAnswers: 'No agent can answer yet.',

  composer: 'Message',
  placeholder: 'Write a message',
  add: '+ Add',
  run: 'Run',
  send: 'Send',
  nextTurn: 'Next turn',
  stop: 'Stop',
  next: (names: string) => `Next: ${names}`,
  more: 'More',

  tokens: (count: string, cached?: string) => `${count} tokens${cached ? ` (${cached} cached)` : ''}`,
  cost: 'Cost',
  unknown: '—',
  save: { off: '', saved: 'Saved', saving: 'Saving…', unsaved: 'Not saved' },
};
