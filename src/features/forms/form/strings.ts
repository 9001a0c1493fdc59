export const strings = {
  question: '{agent} has a question.',
  waitingFor: 'Waiting for an answer from {name}',
  answer: 'Your answer',
  optional: 'optional',
  oneALine: 'One on each line',
  asJson: 'Written as JSON',
  notInFormat: 'This is not in the format that is asked for.',
  chooseBetween: 'Choose from {least} to {most}.',
  refused: 'That answer was not taken. {reason}',
  submit: 'Submit',
  decline: 'Decline',
};
