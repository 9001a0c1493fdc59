export * from './on-demand.js';
