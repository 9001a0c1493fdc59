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
  labelledQuestion: '{agent} asks for your approval: {action}',
  approve: 'Approve',
  deny: 'Deny',
};
