import { defineProblems } from '../../../core/index.js';

export const problems = defineProblems({
  'memory-failed': 'The earlier messages could not be summed up, so {name} answered without some of them. {reason}',
  'memory-empty': 'The summary was empty.',
});
