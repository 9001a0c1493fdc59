import { defineProblems } from '../core/index.js';

/** The answers that a page acts on, and does not only show. */
export const protocolProblems = defineProblems({
  'other-person': 'Someone else has signed in since that was written, so it was not sent.',
  'sign-in-needed': 'Sign in to open this conversation.',
  'token-needed': 'This server needs its token, in the header "Authorization: Bearer …".',
  'may-not-read': 'You may not read this conversation.',
  'file-too-large': '{name} is too large. This server takes files of up to {megabytes} MB.',
  'file-not-uploaded': '{name} is not on the server. Attach it again.',
});
