import { OnDemand } from '../../loading/index.js';
import type { Supplier } from './supplier.js';

const knowledge = new OnDemand(() => import('./knowledge/index.js'));

/** Quotes what the conversation's documents, and the agent's own, say on the matter at hand. */
export const documentPassages: Supplier = (request) => {
  const { settings, agent } = request;
  // The head only says that an agent has some, so one that a person adds under the same id gets none.
  const own = agent.documents && settings.agents?.find(({ id }) => id === agent.id)?.documents;
  if (!settings.documents?.length && !own?.length) return undefined;
  return knowledge.require().then(({ quotePassages }) => quotePassages(request, own));
};
