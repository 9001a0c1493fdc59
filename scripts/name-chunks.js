import { createHash } from 'node:crypto';

const PLACEHOLDER = 'b0i1d2';

/**
 * A Vite plugin that names every chunk `prefix.hash.name.js`, with one hash for the whole build. A cache then never
 * mixes two builds, and the many `import()` calls share a start that gzip stores once.
 */
export function nameChunks(prefix) {
  const counts = new Map();

  function chunkFileNames({ name }) {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return `${prefix}.${PLACEHOLDER}.${name}${count > 1 ? `.${count}` : ''}.js`;
  }

  return {
    name: 'name-chunks',
    applyToEnvironment: ({ name }) => name === 'client',
    outputOptions: (options) => ({ ...options, chunkFileNames }),
    generateBundle(_, bundle) {
      const files = Object.values(bundle);
      const contents = files.map(({ code }) => code).join();
      const hash = createHash('sha256').update(contents).digest('hex').slice(0, PLACEHOLDER.length);
      for (const file of files) {
        file.fileName = file.fileName.replace(PLACEHOLDER, hash);
        if (file.code) file.code = file.code.replaceAll(PLACEHOLDER, hash);
      }
    },
  };
}
