export { ServerApi, type ServerAddress } from './api.js';
export { listConversations, readMessages, removeUndoably } from './requests.js';
export { ServerAuthority } from './server-authority.js';
export { forgetVisitors } from './visitor.js';
export { eraseWhisperNotes } from './whisper-note.js';
