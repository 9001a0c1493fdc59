import { join } from 'node:path';
import ts from 'typescript';
import manifest from '../../../package.json' with { type: 'json' };
import { ROOT } from './pages.js';

/** Inside the package, so that its name leads through `exports` to the built types. Nothing is written there. */
const inMemory = (name) => join(ROOT, 'test/manual', name).replaceAll('\\', '/');

const ENTRIES = Object.keys(manifest.exports)
  .filter((path) => manifest.exports[path].types)
  .map((path) => manifest.name + path.slice(1));

const { options } = ts.convertCompilerOptionsFromJson(
  {
    target: 'ES2022',
    lib: ['ES2023', 'DOM'],
    module: 'NodeNext',
    moduleDetection: 'force',
    jsx: 'react-jsx',
    types: ['node'],
    strict: true,
    checkJs: true,
    skipLibCheck: true,
    noEmit: true,
  },
  ROOT,
);

/** Plain JavaScript may take an element to be there, and leave parameters without types. */
const FINE_IN_JAVASCRIPT = [2531, 18047, 7006, 7031, 7032];

/** Puts the snippets into one program, each as a module. */
export function compile(snippets) {
  const paths = new Map(snippets.map((snippet, index) => [snippet, inMemory(`snippet-${index}.${snippet.language}`)]));
  const files = new Map([
    ...snippets.map((snippet) => [paths.get(snippet), snippet.text]),
    [inMemory('entries.ts'), ENTRIES.map((entry) => `import '${entry}';`).join('')],
    [inMemory('agent-roundtable.d.ts'), `export * from '${manifest.name}';`],
  ]);
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => files.get(path) ?? ts.sys.readFile(path);
  host.fileExists = (path) => files.has(path) || ts.sys.fileExists(path);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
  const program = ts.createProgram([...files.keys(), inMemory('support/given.d.ts')], options, host);
  const checker = program.getTypeChecker();

  /** `export type *` also lists a module's constants, which nobody can import. */
  function exportsOf(module) {
    const values = checker.getTypeOfSymbol(module);
    const isUsable = ({ name, flags }) => !(flags & ts.SymbolFlags.Variable) || values.getProperty(name);
    return checker.getExportsOfModule(module).filter(isUsable);
  }

  const exported = Object.fromEntries(
    program
      .getSourceFile(inMemory('entries.ts'))
      .statements.map(({ moduleSpecifier: entry }) => [entry.text, exportsOf(checker.getSymbolAtLocation(entry))]),
  );

  return {
    /** The names of values and of types, by entry point. */
    exports: Object.entries(exported).map(([entry, symbols]) => [entry, symbols.map(({ name }) => name)]),
    membersOf(typeName) {
      const symbol = Object.values(exported)
        .flat()
        .find(({ name }) => name === typeName);
      return checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol)).map(({ name }) => name);
    },
    problemsOf(snippet) {
      const file = program.getSourceFile(paths.get(snippet));
      return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]
        .filter(({ code }) => !(snippet.language.startsWith('js') && FINE_IN_JAVASCRIPT.includes(code)))
        .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '));
    },
  };
}
