export const strings = {
  answered: '{done} of {total} have answered…',
  halted: 'The discussion was halted between two of its steps.',
  goOn: 'Go on',
};
