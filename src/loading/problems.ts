import { defineProblems } from '../core/index.js';

export const problems = defineProblems({
  'code-not-loaded': 'Part of the chat did not load. Check the connection and reload the page.',
});
