import { defineProblems } from '../../../core/index.js';

export const problems = defineProblems({
  'documents-left-out': 'The agents answer without these documents, which could not be read: {names}',
});
