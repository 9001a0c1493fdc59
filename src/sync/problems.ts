import { defineProblems } from '../core/index.js';

export const problems = defineProblems({
  'storage-not-loaded': 'History is not being saved, since part of the chat did not load. Trying again.',
  'link-not-loaded': 'Nothing is being sent, since part of the chat did not load. Trying again.',
  'storage-silent': 'History is not being saved. The storage gave no answer in {seconds} s.',
});
