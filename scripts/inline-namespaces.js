import { replaceEach } from './edit-code.js';

const RUNTIME_IMPORT = /import\{\w+ as (\w+)\}from"[^"]*rolldown-runtime\.js";/g;

/**
 * A Vite plugin for a chunk that holds several modules which are loaded by `import()`. The bundler turns each one's
 * table of getters into a namespace with a helper in a file of its own, and one line in place spares that request.
 */
export function inlineNamespaces(chunkName) {
  return {
    name: 'inline-namespaces',
    applyToEnvironment: ({ name }) => name === 'client',
    generateBundle(_, bundle) {
      const chunk = Object.values(bundle).find(({ name }) => name === chunkName);
      chunk.code = replaceEach(chunk.code, [[RUNTIME_IMPORT, 'var $1=e=>new Proxy(e,{get:(e,t)=>e[t]?.()});']]);
    },
  };
}
