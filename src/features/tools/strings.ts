export const strings = {
  toolState: {
    input: 'Preparing…',
    running: 'Running…',
    approval: 'Waiting for approval',
    done: 'Done',
    failed: 'Failed',
    denied: 'Denied',
  },
  waitsForYou: 'Waiting for you',
  outcomeUnknown: 'Outcome unknown',
  toolInput: 'Arguments',
  toolOutput: 'Result',
  toolQuestion: '{agent} wants to use {tool}.',
  labelledQuestion: '{agent} asks for your approval: {action}',
  approve: 'Approve',
  deny: 'Deny',
};
