export { planDebate } from './debate.js';
export { planDecision } from './decide.js';
