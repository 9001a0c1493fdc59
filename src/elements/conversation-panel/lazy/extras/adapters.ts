import type { Adapter } from '../../../../core/adapter.js';
import type { Agent } from '../../../../core/types.js';
import type { ConversationStore } from '../../../../store/types.js';

/** The adapter that serves an agent in this page. A conversation that lives on a server has none. */
export function adapterOf({ backend }: Agent, store: ConversationStore): Adapter | undefined {
  const { adapter, adapters } = store.$settings.get();
  return backend ? adapters?.[backend] : adapter;
}
