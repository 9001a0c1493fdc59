import { defineProblems } from '../core/index.js';

export const problems = defineProblems({
  'transcript-not-loaded': 'This conversation did not load. Reload the page to try again.',
});
