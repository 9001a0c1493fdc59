export * from './messages.js';
export { protocolProblems } from './problems.js';
export { changesBody, commandBody, removeBody, type ClientChange } from './requests.js';
export { amount, count, fitting, flag, validate } from './validation.js';
