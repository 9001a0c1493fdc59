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

/** Keeps what a page can use, and joins each attribute's description to its property's type. */
function tidy(element) {
  element.members = element.members.filter(isPublic);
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
