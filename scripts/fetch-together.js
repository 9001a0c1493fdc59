import MagicString from 'magic-string';
import { parseSync, Visitor } from 'vite';

/**
 * A Vite plugin that has each `import()` ask for the files that its file imports too, so that they all arrive in one
 * round trip. Vite does the same for applications, but not for libraries.
 */
export function fetchTogether() {
  return {
    name: 'fetch-together',
    applyToEnvironment: ({ name }) => name === 'client',
    renderChunk(code, chunk, _options, { chunks }) {
      const loaded = importedBy(chunk, chunks);
      const edited = new MagicString(code);
      new Visitor({
        ImportExpression({ start, end, source }) {
          const target = chunks[source.value?.replace('./', '')];
          const shared = target ? [...importedBy(target, chunks)] : [];
          const missing = shared.filter((file) => !loaded.has(file) && file !== chunk.fileName);
          // Firefox answers every later import of an address with its first failure. A fragment makes a new address.
          if (target)
            edited.appendLeft(end, `.catch(() => import(${JSON.stringify(`${source.value}#`)} + Math.random()))`);
          if (missing.length === 0) return;
          // If one of these fails, so does the import that needs it.
          const early = missing.map((file) => `import("./${file}")`).join();
          edited.prependRight(start, `(Promise.allSettled([${early}]), `).appendLeft(end, ')');
        },
      }).visit(parseSync(chunk.fileName, code, { lang: 'js' }).program);
      return { code: edited.toString(), map: edited.generateMap({ hires: 'boundary' }) };
    },
  };
}

/** The files that have to be there before this one runs. */
function importedBy({ imports }, chunks, found = new Set()) {
  for (const file of imports.filter((name) => !found.has(name))) importedBy(chunks[file], chunks, found.add(file));
  return found;
}
