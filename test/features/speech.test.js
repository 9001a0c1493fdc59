import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const sources = import.meta.glob('../../src/features/speech/extension/*.ts', { eager: true, query: '?raw' });

it('speech imports nothing that the package does not export', () => {
  const code = Object.values(sources).map((source) => source.default);
  const imports = [...code.join('\n').matchAll(/import (?:type )?\{([^}]*)\} from '\.\.\//g)];
  const names = new Set(imports.flatMap(([, list]) => list.match(/\w+/g)));
  const read = (file) => readFileSync(new URL(`../../src/${file}`, import.meta.url), 'utf8');
  const exported = (read('index.ts') + read('entries/types.ts')).match(/^export [^;]*;/gm).join(' ');
  expect(names).toContain('Panel');
  expect([...names].filter((name) => !exported.match(/\w+/g).includes(name))).toEqual([]);
});
