// Writes dist/custom-elements.json, from which editors and Storybook learn the tags, attributes, events and parts.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { create, ts } from '@custom-elements-manifest/analyzer';

const ROOT = new URL('../', import.meta.url);

/** Each element is in a file named after its folder. The manifest gives the path of the built module. */
const modules = readdirSync(new URL('src/elements/', ROOT), { recursive: true })
  .map((file) => /^([\w-]+)[\\/]\1\.ts$/.exec(file)?.[1])
  .filter(Boolean)
  .map((name) => {
    const source = readFileSync(new URL(`src/elements/${name}/${name}.ts`, ROOT), 'utf8');
    return ts.createSourceFile(
      `dist/lib/elements/${name}/${name}.js`,
      source,
      ts.ScriptTarget.Latest,
      true,
      ts.ScriptKind.TS,
    );
  });

const isPublic = ({ name, privacy = 'public', static: isStatic }) =>
  privacy === 'public' && !isStatic && !name.startsWith('#');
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

const manifest = create({ modules });
for (const module of manifest.modules) module.declarations.filter(({ tagName }) => tagName).forEach(tidy);

mkdirSync(new URL('dist/', ROOT), { recursive: true });
writeFileSync(new URL('dist/custom-elements.json', ROOT), JSON.stringify(manifest));
