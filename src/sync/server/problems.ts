import { defineProblems } from '../../core/index.js';

export const problems = defineProblems({
  'server-unreachable': '{origin} cannot be reached. Check the connection.',
  'server-answered': 'The server answered {status}.',
  'server-not-found': 'The server answered {status}. Check the endpoint, and any proxy in front of it.',
  'not-a-roundtable-server': 'The endpoint is not an agent-roundtable server. Check its path.',
  'stream-ended': 'The connection to the server was lost. Trying again.',
  'waits-for-sign-in': 'That was not sent. It will be when its writer has signed in again.',
  'cancelled-by-another': 'Someone has cancelled your waiting message. It is back in the composer.',
  'erased-unsent': 'That was erased before it was sent.',
  'proxy-too-large': 'That is too large for a proxy in front of the server.',
});
