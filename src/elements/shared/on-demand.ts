import type { ConversationStore } from '../../store/types.js';
import { strings } from './strings.js';

/** Uses code that loads on first need. If it does not load, the person is told and the rest goes on working. */
export function onDemand<Code>(store: ConversationStore, loading: Promise<Code>, use: (code: Code) => void): void {
  void loading.then(use, () => store.notify({ kind: 'fault', detail: strings.notLoaded }));
}
