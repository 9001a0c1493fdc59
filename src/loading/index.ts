export * from './on-demand.js';
export { problems as loadingProblems } from './problems.js';
