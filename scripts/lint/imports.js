// ESLint rules for the shape of src/: which way imports point, where they enter a folder, and that none leads back.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

/** A folder may import from the rows below its own. */
const LAYERS = [
  ['react'],
  ['features'],
  ['elements', 'server'],
  ['setup'],
  ['sync'],
  ['store', 'adapters', 'storage', 'markdown'],
  ['language', 'documents'],
  ['loading'],
  ['http', 'protocol'],
  ['core'],
];
/** The package's entries put the rest together. */
const ENTRIES = ['index.ts', 'entries'];

const levelOf = (folder) => LAYERS.findIndex((row) => row.includes(folder));
const resolve = (file, specifier) => path.resolve(path.dirname(file), specifier).replace(/\.js$/, '.ts');
const stepsTo = (file) => file.split(`${path.sep}src${path.sep}`).at(-1).split(path.sep);

function wrongWay(from, to) {
  const [[source, sourceFeature], [target, targetFeature]] = [from, to];
  if (source === 'features' && target === 'features' && sourceFeature !== targetFeature && from.length > 2)
    return 'Features do not import each other.';
  // The React entry wraps the main one, which defines the elements.
  if (source === target || (source === 'react' && target === 'index.ts')) return undefined;
  if (!ENTRIES.includes(source) && levelOf(source) < 0) return `Give src/${source} a place in the layers.`;
  if (source === 'markdown' && target === 'core') return 'markdown knows nothing of chat.';
  if (!ENTRIES.includes(source) && levelOf(target) <= levelOf(source)) return `${source} may not import ${target}.`;
  if (target !== 'entries' && to.at(-1) !== 'index.ts') return `Enter ${target} through an index.ts.`;
  return undefined;
}

/** Makes a rule that `check`s each relative import, static or late, and reports what that returns. */
const ruleFor = (check) => ({
  create: (context) => ({
    'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration'({ source }) {
      if (!source?.value?.startsWith('.')) return;
      const message = check(context.filename, resolve(context.filename, source.value));
      if (message) context.report({ node: source, message });
    },
  }),
});

const importsByFile = new Map();

function importsOf(file) {
  if (!importsByFile.has(file)) {
    const { importedFiles } = ts.preProcessFile(existsSync(file) ? readFileSync(file, 'utf8') : '');
    const relative = importedFiles.filter(({ fileName }) => fileName.startsWith('.'));
    importsByFile.set(
      file,
      relative.map(({ fileName }) => resolve(file, fileName)),
    );
  }
  return importsByFile.get(file);
}

/** The shortest chain of imports from one file to another, if there is one. */
function chainBetween(start, goal) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    if (file === goal) return chain;
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return undefined;
}

export const imports = {
  rules: {
    direction: ruleFor((file, target) => wrongWay(stepsTo(file), stepsTo(target))),
    'no-cycle': ruleFor((file, target) => {
      const chain = chainBetween(target, file);
      return chain && `This import leads back here: ${chain.map((step) => stepsTo(step).join('/')).join(' → ')}.`;
    }),
  },
};
