import { defineProblems } from '../core/index.js';

export const problems = defineProblems({
  'endpoint-missing': 'No endpoint is set. Set "endpoint" to the address of the server.',
  'endpoint-mistyped': 'The endpoint starts with "{start}". It must start with http:// or https://.',
  'endpoint-invalid': 'The endpoint must start with http://, https:// or, on a served page, "/", and hold no password.',
  'header-invalid': 'The "{name}" header has a character that cannot be sent. Enter the key again.',
  'backend-unreachable':
    'Could not reach {origin}. Check that the server is running, allows this page (CORS) and does not redirect.',
  'backend-silent': 'The server sent nothing for {seconds} s. Try again.',
  'backend-cut-short': 'The connection closed before the reply was complete. Try again.',
  'backend-response-too-large': 'The server sent more than {megabytes} MB in one response. Check the endpoint.',
  'backend-event-too-large': 'The server sent more than {megabytes} MB in one event. Check the endpoint.',
  'backend-not-json': '{origin} did not answer with JSON. Check the endpoint.',
  'backend-failed': 'The server reported an error: {reason}. Try again.',
  'backend-refused': 'The server answered {answer}. Check the endpoint and the model.',
  'backend-key-refused': 'The server answered {answer}. Check the API key.',
  'backend-quota-spent': 'The server answered {answer}. Check the billing of the account.',
  'backend-busy': 'The server answered {answer}. Try again.',
  'backend-busy-for': 'The server answered {answer}. Try again in {seconds} s.',
  'context-overflow': 'The server answered {answer}. Shorten the conversation or give the model more context.',
  'pictures-refused': 'The server answered {answer}. Leave the picture out, or choose a model that reads pictures.',
});
