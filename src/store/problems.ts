import { defineProblems } from '../core/index.js';

export const problems = defineProblems({
  'context-unreadable': "The page's context was left out. {reason}",
  'context-too-large': "The page's context was left out. It has {count} characters, and the limit is {limit}.",
});
