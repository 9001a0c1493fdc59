import { createContext } from '@lit/context';
import type { ReadableAtom } from 'nanostores';
import type { ConversationStore } from '../../store/types.js';

/** A provider hands out atoms, so that it can change their values without keeping hold of its consumers. */
export interface Provided {
  /** Empty until the provider's first update. `currentStore` does not wait for that. */
  $store: ReadableAtom<ConversationStore | undefined>;
  currentStore(): ConversationStore;
  $locked: ReadableAtom<boolean>;
}

export const conversationContext = createContext<Provided>('agent-roundtable');
