import { Linter } from 'eslint';
import { expect, it } from 'vitest';
import { imports } from '../../scripts/lint/imports.js';

function complaintsAbout(file, specifier, rule) {
  const config = { files: ['**/*.ts'], plugins: { imports }, rules: { [`imports/${rule}`]: 'error' } };
  const messages = new Linter().verify(`import '${specifier}';`, config, `${process.cwd()}/src/${file}`);
  return messages.map(({ message }) => message).join();
}

it.each([
  ['store/a.ts', '../core/index.js', ''],
  ['store/a.ts', './runner/b.js', ''],
  ['store/a.ts', '../sync/index.js', 'store may not import sync.'],
  ['store/a.ts', '../storage/index.js', 'store may not import storage.'],
  ['store/a.ts', '../core/state.js', 'Enter core through an index.ts.'],
  ['elements/a.ts', '../features/runs/index.js', 'elements may not import features.'],
  ['features/runs/a.ts', '../tools/index.js', 'Features do not import each other.'],
  ['markdown/a.ts', '../core/index.js', 'markdown knows nothing of chat.'],
  ['utilities/a.ts', '../core/index.js', 'Give src/utilities a place in the layers.'],
])('%s importing %s: %j', (file, specifier, complaint) => {
  expect(complaintsAbout(file, specifier, 'direction')).toBe(complaint);
});

it('names the files of a cycle', () => {
  expect(complaintsAbout('loading/on-demand.ts', './index.js', 'no-cycle')).toBe(
    'This import leads back here: loading/index.ts → loading/on-demand.ts.',
  );
  expect(complaintsAbout('loading/on-demand.ts', './problems.js', 'no-cycle')).toBe('');
});
