import { createContext } from '@lit/context';
import type { ReadableAtom } from 'nanostores';
import type { ConversationStore } from '../../store/types.js';

/** A provider hands out an atom, so that it can change stores without keeping hold of its consumers. */
export const storeContext = createContext<ReadableAtom<ConversationStore>>('agent-roundtable/store');
