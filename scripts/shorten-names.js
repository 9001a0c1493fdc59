import { parseSync, Visitor } from 'vite';
import { editCode } from './edit-code.js';
import { LETTERS, libraryNames } from './library-names.js';

const SHORT_NAMES = [...LETTERS, ...LETTERS.flatMap((second) => LETTERS.map((first) => first + second))];

/** Gives each of the `internal` names a short one that is not `used`. */
export function shortNames({ internal, used }) {
  const free = SHORT_NAMES.filter((name) => !used.includes(name) && !['in', 'do', 'if'].includes(name));
  return new Map(internal.map((name, index) => [name, free[index]]));
}

/** Renames properties in one module, and exports too, since they are properties to `import()`. */
export function renameProperties(code, names) {
  const edits = [];
  const rename = (node, write = (short) => short) => {
    const short = node.type === 'Identifier' && names.get(node.name);
    if (short) edits.push({ start: node.start, end: node.end, text: write(short, node.name) });
  };
  const member = ({ key, computed, shorthand }) =>
    computed || rename(key, (short, name) => (shorthand ? `${short}: ${name}` : short));

  new Visitor({
    MemberExpression: ({ property, computed }) => computed || rename(property),
    Property: member,
    PropertyDefinition: member,
    MethodDefinition: member,
    ImportSpecifier: ({ imported, local }) =>
      rename(imported, (short, name) => (imported.start === local.start ? `${short} as ${name}` : short)),
    ExportNamedDeclaration({ start, declaration, specifiers, source }) {
      const exportAs = (name) => `${name} as ${names.get(name) ?? name}`;
      for (const { local, exported, ...range } of specifiers) {
        const from = (source && names.get(local.name)) || local.name;
        edits.push({ ...range, text: `${from} as ${names.get(exported.name) ?? exported.name}` });
      }
      const declared = (declaration?.declarations ?? [declaration]).map((each) => each?.id?.name);
      if (declared.some((name) => names.has(name))) {
        edits.push({ start, end: declaration.start, text: `export { ${declared.map(exportAs)} }; ` });
      }
    },
  }).visit(parseSync('module.js', code).program);
  return editCode(code, edits);
}

/** Lit also names some of its members in strings, as for `hasOwnProperty`. */
function renameInLibrary(code, names) {
  const inStrings = (whole, name) => (names.has(name) ? `"${names.get(name)}"` : whole);
  return renameProperties(code, names).replace(/"([\w$]+)"/g, inStrings);
}

/** The theme's private custom properties that are used most. */
const PRIVATE_PROPERTIES = ['border', 'muted', 'background', 'surface', 'accent', 'radius', 'danger', 'agent', 'text'];

function shortenCustomProperties(code) {
  return code.replace(/--_([a-z-]+)/g, (whole, name) =>
    PRIVATE_PROPERTIES.includes(name) ? `--_${LETTERS[PRIVATE_PROPERTIES.indexOf(name)]}` : whole,
  );
}

/** A Vite plugin that shortens the property names which only the package's own code can see. */
export function shortenNames(entries) {
  let names;
  return {
    name: 'shorten-names',
    enforce: 'post',
    applyToEnvironment: ({ name }) => name === 'client',
    async buildStart() {
      const { internalNames } = await import('./internal-names.js');
      names = shortNames(internalNames(entries));
    },
    transform: {
      filter: { id: /\.ts$|\/node_modules\/(@?lit|marked\/)/ },
      handler(code, id) {
        const borrowed = libraryNames(id, code);
        if (id.includes('/node_modules/')) return { code: renameInLibrary(code, borrowed), map: null };
        return { code: shortenCustomProperties(renameProperties(code, new Map([...names, ...borrowed]))), map: null };
      },
    },
  };
}
