import { defineProblems } from './problem.js';

export const problems = defineProblems({
  'tool-turn-ended': 'The turn ended first.',
  'tool-outcome-unknown': 'The turn ended while this call was running. It may or may not have gone through.',
  'tool-arguments-cut-off': 'Its arguments were cut off.',
  'tool-limit': 'Not run: a turn makes at most {count} requests.',
});
