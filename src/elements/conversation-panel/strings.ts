/** The words of the panel's first load. What loads later has its own in lazy/strings.ts. */
export const strings = {
  thread: 'Conversation',
  empty: 'No messages yet',
  emptyHint: 'Write a message, and {name} answers first.',
  round: 'Round {round}',

  thinking: 'Thinking…',
  actions: 'Actions',
  stopped: 'Stopped',
  interrupted: '{name} was interrupted before finishing.',
  failed: '{name} could not answer.',
  retry: 'Retry',
  skip: 'Skip {name}',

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
  next: 'Next: {names}',
  more: 'More',

  tokens: '{count} tokens',
  cachedTokens: '{count} tokens ({cached} cached)',
  cost: 'Cost',
  unknown: '—',
  save: { off: '', saved: 'Saved', saving: 'Saving…', unsaved: 'Not saved' },
};
