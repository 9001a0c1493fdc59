export { createBackends } from './backends.js';
export { applyChange } from './changes.js';
export { fileTooLarge, sizeIfReadable, storeFile } from './files.js';
export { readMessagePage, type Span } from './message-page.js';
export { erasePerson, exportPerson, type PersonExport } from './personal-data.js';
export { encodeEvent, Reader, type Outlet } from './reader.js';
export type { Room } from './room.js';
export type { Services } from './services.js';
export { Rooms } from './rooms.js';
