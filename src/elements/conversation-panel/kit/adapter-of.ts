import type { Adapter, Agent } from '../../../core/index.js';
import type { ConversationStore } from '../../../store/index.js';

/** The adapter that serves an agent in this page. One stands in for all the backends of a server. */
export function adapterOf({ backend }: Pick<Agent, 'backend'>, store: ConversationStore): Adapter | undefined {
  const { adapter, adapters } = store.$settings.get();
  return backend ? adapters?.[backend] : adapter;
}
