export { RecordsAuthority } from './records-authority.js';
