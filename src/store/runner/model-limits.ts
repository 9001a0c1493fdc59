import type { Agent, ModelLimits } from '../../core/index.js';
import type { Conversation } from '../conversation.js';

/** A context may be raised, or another model be served under the same name, so what was learnt is put to the test again. */
const LIFETIME_MS = 24 * 60 * 60 * 1000;

export type Limits = Omit<ModelLimits, 'at'>;

/** An endpoint may hold a key, so the agent that has it stands for it. */
function keyOf(conversation: Conversation, agent: Agent): string {
  const { backend = '', endpoint, id, model = conversation.adapterFor(agent)?.model ?? '' } = agent;
  return `${backend}/${endpoint ? id : ''}/${model}`;
}

/** What this agent's model has turned out not to take. */
export function knownLimits(conversation: Conversation, agent: Agent): Limits {
  const { at = '', ...limits } = conversation.head.modelLimits?.[keyOf(conversation, agent)] ?? {};
  return Date.now() - Date.parse(at) < LIFETIME_MS ? limits : {};
}

export function rememberLimits(conversation: Conversation, agent: Agent, learnt: Limits): void {
  const limits = { ...knownLimits(conversation, agent), ...learnt };
  void conversation.dispatch({ type: 'model-limits', key: keyOf(conversation, agent), limits });
}
