import { createContext } from '@lit/context';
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

/**
 * What @lit/context's provider fires when it comes onto the page. The elements that found none then ask again.
 * They listen on the way down, since a provider further out stops the event.
 */
export const PROVIDER_CONNECTED = 'context-provider';
