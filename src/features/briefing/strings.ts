export const strings = {
  saw: 'What {name} saw',
  instructions: 'Instructions',
  sawMessages: { one: '{count} message', other: '{count} messages' },
  sawTrimmed: 'Older messages did not fit the history budget.',
  showEarlier: 'Show earlier messages',
  close: 'Close',
};
