import { createContext, type ContextEvent } from '@lit/context';
import type { ReadableAtom } from 'nanostores';
import type { Strings } from '../../language/index.js';
import type { ConversationStore } from '../../store/index.js';
import type { HostComponents } from '../conversation-panel/components/types.js';

/** A provider hands out atoms, so that it can change their values without keeping hold of its consumers. */
export interface Provided {
  /** Empty until the provider's first update. `currentStore` does not wait for that. */
  $store: ReadableAtom<ConversationStore | undefined>;
  currentStore(): ConversationStore;
  host: HTMLElement;
  $components: ReadableAtom<HostComponents | undefined>;
  strings(): Strings | undefined;
}

export const conversationContext = createContext<Provided>('agent-roundtable');

/** Tells the elements that found no provider to ask again. */
export const PROVIDER_CONNECTED = 'agent-roundtable-connected';

/** Answers the context requests from inside `host`. The value never changes, so there is nobody to keep track of. */
export function provideConversation(host: HTMLElement, provided: Provided): void {
  host.addEventListener('context-request', (event) => {
    const request = event as ContextEvent<typeof conversationContext>;
    if (request.context !== conversationContext) return;
    request.stopPropagation();
    request.callback(provided);
  });
}
