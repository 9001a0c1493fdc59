export { LateAuthority } from './late-authority.js';
export { MemoryAuthority } from './memory-authority.js';
