export const strings = {
  toolState: {
    input: 'Preparing…',
    running: 'Running…',
    approval: 'Waiting for you',
    done: 'Done',
    failed: 'Failed',
    denied: 'Denied',
  },
  outcomeUnknown: 'Outcome unknown',
  toolInput: 'Arguments',
  toolOutput: 'Result',
  toolQuestion: '{agent} wants to use {tool}.',
  approve: 'Approve',
  deny: 'Deny',
};
