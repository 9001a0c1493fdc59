import type { ReadableAtom } from 'nanostores';
import { backendKit, BUILT_IN_BACKENDS, type Backend, type HttpAdapterOptions } from '../adapters/index.js';
import type { Adapter } from '../core/index.js';
import { Registry } from '../store/index.js';

const backends = new Registry<Backend>(Object.entries(BUILT_IN_BACKENDS));

/** Changes when backends come or go. */
export const $backends: ReadableAtom<unknown> = backends.$values;

/** What `backend` can name, in a page and in the server's config. */
export const backendNames = (): string[] => backends.names;
export const findBackend = (name: string): Backend | undefined => backends.find(name);

/** Returns the function that takes them away again. */
export function registerBackends(byName: Readonly<Record<string, Backend>>): () => void {
  return backends.add(Object.entries(byName));
}

/** A backend that fails to make its adapter fails its own agents' turns, and nothing else. */
export function createAdapter(name: string, options: HttpAdapterOptions): Adapter {
  try {
    const adapter = findBackend(name)?.(options, backendKit);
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
