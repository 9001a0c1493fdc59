export { storageConformance, type ConformanceCheck } from './conformance.js';
export { memoryStorage } from './memory.js';
