import { defineProblems } from '../core/index.js';

export const problems = defineProblems({
  'not-saving': 'History is not being saved. {reason}',
  'storage-not-loaded': 'History is not being saved, since part of the chat did not load. Trying again.',
  'storage-silent': 'History is not being saved. The storage gave no answer in {seconds} s.',
  'storage-conflicts': 'History is not being saved. The storage keeps answering that it has a newer revision.',
  'newer-format':
    'A newer version of this page saved the conversation, so it is left as it is. Reload to get that version.',
  'would-replace-newer': 'History is not being saved. It would replace what the newer version saved.',
  'would-replace-damaged': 'History is not being saved. It would replace the damaged data.',
  'history-rescued':
    'The saved history was damaged and could not all be restored. The readable messages are here. The damaged data is kept aside.',
  'history-rescued-unsaved':
    'The saved history was damaged and could not all be restored. The readable messages are here. It is left as it is.',
  'history-lost': 'The saved history was damaged and could not be restored. The damaged data is kept aside.',
  'history-lost-unsaved': 'The saved history was damaged and could not be restored. It is left as it is.',
  'history-gone': 'The saved history has been removed from the storage, so this conversation starts afresh.',
  'link-not-loaded': 'Nothing is being sent, since part of the chat did not load. Trying again.',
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
