import type { ReadableAtom } from 'nanostores';
import { useCallback, useInsertionEffect, useRef, useSyncExternalStore } from 'react';
import { createConversationStore } from '../setup/index.js';
import type { ConversationStore, StoreOptions } from '../store/index.js';

/** The value of one of a store's atoms, such as `store.$messages`. The component renders again when it changes. */
export function useAtom<Value>($atom: ReadableAtom<Value>): Value {
  const subscribe = useCallback((onChange: () => void) => $atom.listen(onChange), [$atom]);
  const read = (): Value => $atom.get();
  return useSyncExternalStore(subscribe, read, read);
}

/**
 * A store that lasts as long as the component. Like the argument of `useState`, `options` counts in the first render
 * only, and may be a function. Later changes go through `store.configure` or the props of `AgentRoundtable`.
 */
export function useConversationStore(options?: StoreOptions | (() => StoreOptions)): ConversationStore {
  // A ref, because strict mode calls a state's initialiser twice.
  const storeRef = useRef<ConversationStore>(undefined);
  const store = (storeRef.current ??= createConversationStore(typeof options === 'function' ? options() : options));
  const isMounted = useRef(false);

  // The one kind of effect that is cleaned up neither by strict mode's rehearsal nor by a hidden <Activity>.
  useInsertionEffect(() => {
    isMounted.current = true;
    return () => {
      isMounted.current = false;
      // A hot reload runs the effect again at once, and keeps the store.
      queueMicrotask(() => isMounted.current || void store.destroy());
    };
  }, [store]);

  return store;
}
