import { atom, computed, type ReadableAtom } from 'nanostores';
import { backendKit, BUILT_IN_BACKENDS, type Backend, type HttpAdapterOptions } from '../adapters/index.js';
import type { Adapter } from '../core/index.js';

export type RequestHeaders = Record<string, string> | (() => Record<string, string> | Promise<Record<string, string>>);

type Backends = Readonly<Record<string, Backend>>;

const $registered = atom<readonly { backends: Backends }[]>([{ backends: BUILT_IN_BACKENDS }]);

/** What `backend` can name, in a page and in the server's config. Of two with one name, the later counts. */
export const $backends: ReadableAtom<ReadonlyMap<string, Backend>> = computed(
  $registered,
  (registered) => new Map(registered.flatMap(({ backends }) => Object.entries(backends))),
);

export const backendNames = (): string[] => [...$backends.get().keys()];

/** Returns the function that takes them away again. */
export function registerBackends(backends: Backends): () => void {
  const entry = { backends };
  $registered.set([...$registered.get(), entry]);
  return () => $registered.set($registered.get().filter((other) => other !== entry));
}

/** A backend that fails to make its adapter fails its own agents' turns, and nothing else. */
export function createAdapter(name: string, options: HttpAdapterOptions): Adapter {
  try {
    const adapter = $backends.get().get(name)?.(options, backendKit);
    if (typeof adapter?.respond === 'function') return adapter;
    throw new TypeError(`The backend "${name}" must return an adapter, which has a "respond" method.`);
  } catch (error) {
    console.error(`The backend "${name}" failed.`, error);
    return {
      respond() {
        throw error;
      },
    };
  }
}
