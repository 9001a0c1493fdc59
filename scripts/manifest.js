// The custom-elements manifest, from which editors and Storybook learn the tags, attributes, events and parts.
import { readdirSync, readFileSync } from 'node:fs';
import { create, ts } from '@custom-elements-manifest/analyzer';

const ROOT = new URL('../', import.meta.url);

/** Each element is in a file named after its folder. The last file has what three of them inherit. */
const files = readdirSync(new URL('src/elements/', ROOT), { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /^([\w-]+)\/\1\.ts$/.test(file))
  .concat('shared/conversation-element.ts');

/** Reads a source file under the name of the module that is built from it. */
function parse(file) {
  const source = readFileSync(new URL(`src/elements/${file}`, ROOT), 'utf8');
  const built = `dist/lib/elements/${file.replace(/ts$/, 'js')}`;
  return ts.createSourceFile(built, source, ts.ScriptTarget.Latest, true, ts.ScriptKind.TS);
}

const isPublic = ({ name, privacy = 'public', static: isStatic }) =>
  privacy === 'public' && !isStatic && !/^(#|render$)/.test(name);
const camelCase = (attribute) => attribute.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

const kebabCase = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The tables from which an element takes further attributes and properties. */
const TABLES = {
  'agent-roundtable': ['store/settings.ts', 'SETTINGS'],
  'chat-agent': ['core/agent-fields.ts', 'AGENT_FIELDS'],
};

function entriesOf([file, table]) {
  const source = ts.createSourceFile(
    file,
    readFileSync(new URL(`src/${file}`, ROOT), 'utf8'),
    ts.ScriptTarget.Latest,
    true,
  );
  const declarations = source.statements.flatMap((statement) => statement.declarationList?.declarations ?? []);
  const { initializer } = declarations.find(({ name }) => name.getText() === table);
  const literalIn = (node) => (ts.isObjectLiteralExpression(node) ? node : ts.forEachChild(node, literalIn));
  return literalIn(initializer).properties.map(({ name, jsDoc }) => ({
    name: name.getText(),
    description: jsDoc?.at(-1).comment,
  }));
}

function addFields(element) {
  for (const { name, description } of TABLES[element.tagName] ? entriesOf(TABLES[element.tagName]) : []) {
    element.members.push({ kind: 'field', name, description });
    if (element.attributes.some((attribute) => attribute.name === kebabCase(name))) continue;
    element.attributes.push({ name: kebabCase(name), description });
  }
}

/** Keeps what a page can use, and joins each attribute's description to its property's type. */
function tidy(element) {
  element.members = (element.members ?? []).filter(isPublic);
  // The analyser also takes for an event what an element dispatches to its own kind.
  element.events &&= element.events.filter(({ description }) => description);
  addFields(element);
  for (const attribute of element.attributes ?? []) {
    const field = element.members.find(({ name }) => name === camelCase(attribute.name));
    if (!field) continue;
    Object.assign(attribute, { fieldName: field.name, type: field.type });
    Object.assign(field, { attribute: attribute.name, description: field.description ?? attribute.description });
  }
}

export const manifest = create({ modules: files.map(parse) });
for (const module of manifest.modules) {
  module.declarations = module.declarations.filter(({ kind }) => kind === 'class');
  module.declarations.forEach(tidy);
  module.exports = module.exports.filter(({ declaration }) =>
    module.declarations.some(({ name }) => name === declaration.name),
  );
}
