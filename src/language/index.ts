export * from './plural.js';
export * from './translate.js';
