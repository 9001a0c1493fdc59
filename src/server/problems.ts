import { defineProblems } from '../core/index.js';

export const problems = defineProblems({
  'server-host-unlisted': 'This host name is not among the server\'s "hosts".',
  'server-local-only':
    'This server answers only on its own machine. To serve others, give it a token or an authorize hook.',
  'server-origin-unlisted': 'This page\'s origin is not among the server\'s "origins".',
  'server-no-such-path': 'The roundtable server has no such path. Check the endpoint.',
  'server-not-started': 'The server could not start. Its log says why. Trying again.',
  'server-restarting': 'The server is restarting. Trying again.',
  'server-database-down': 'The server cannot reach its database. Trying again.',
  'server-failed': 'Something went wrong on the server. Trying again.',

  'server-request-too-large': 'That is too large. The server takes {bytes} bytes at a time.',
  'server-too-many-requests': 'That is more than {limit} requests in a minute. Wait {seconds} s.',
  'server-too-many-refusals':
    'Too many requests have been refused. That is more than {limit} requests in a minute. Wait {seconds} s.',
  'server-own-streams': 'You have reached the limit of {limit} open conversations at a time.',
  'server-address-streams': 'Too many conversations are open from your network. Try again soon.',
  'server-all-streams': 'The server has too many open conversations. Try again soon.',
  'server-own-turns': 'You have reached the limit of {limit} replies in progress at a time.',
  'server-address-turns': 'Too many replies are in progress for your network. Try again soon.',
  'server-all-turns': 'The server has too many replies in progress. Try again soon.',
  'server-own-budget': 'You have used up your turns or tokens for today. They come back at midnight UTC.',
  'server-address-budget': 'Your network has used up its turns or tokens for today. They come back at midnight UTC.',
  'server-all-budget': 'This server has used up its turns or tokens for today. They come back at midnight UTC.',
  'server-own-uploads': 'You have reached the limit of {limit} uploads at a time.',
  'server-address-uploads': 'Too many uploads are in progress from your network. Try again soon.',
  'server-all-uploads': 'The server has too many uploads in progress. Try again soon.',
  'server-own-space':
    'Your conversations have reached the limit of {megabytes} MB. Clear one, or delete some and wait a few minutes.',
  'server-address-space': 'The conversations from your network have reached the limit of {megabytes} MB.',
  'server-all-space': 'This server has reached its storage limit. Tell whoever runs this site.',

  'server-no-such-file': 'That file is not in this conversation, or not for you.',
  'server-waiting-too-large': 'That is too many characters waiting: {count}. The limit is {limit}.',
  'server-name-crowded': 'Too many people here are called "{name}". Choose another name.',
  'server-model-not-offered': 'This server does not offer the model "{model}". Use one of: {models}.',
  'server-no-models': 'This server does not offer the model "{model}". Leave the model empty.',
  'server-over-ceiling': 'This server allows a "{field}" of at most {limit}.',
  'server-cannot-restore': 'It cannot be brought back: it has been erased, or its id has been used again.',

  'server-model-overflow': 'The conversation is too long for the model. Shorten it or start a new one.',
  'server-model-busy': 'The model is busy. Try again in a moment.',
  'server-model-refused': "The model's server refused the request ({status}). Tell whoever runs this site.",
  'server-model-failed': "The model did not finish its answer. Try again. The details are in the server's log.",
  'server-instructions-failed': 'The instructions could not be prepared. The server has logged why.',
  'server-tool-failed': "The tool failed. The details are in the server's log.",
});

export type ServerProblem = keyof typeof problems.wordings;
