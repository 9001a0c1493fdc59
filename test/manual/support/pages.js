import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Lexer, walkTokens } from 'marked';

export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));

export const read = (path) => readFileSync(join(ROOT, path), 'utf8');

/** The paths of the files under a folder of the repository that match. */
export const filesIn = (folder, pattern) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .map((file) => `${folder}/${file.replaceAll('\\', '/')}`)
    .filter((file) => pattern.test(file));

export const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1] ?? match[0]);

/** The anchors that GitHub gives these headings. */
function anchorsOf(headings) {
  const slugs = headings.map(({ tokens }) =>
    tokens
      .map(({ text }) => text)
      .join('')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

/** A page's code blocks at any depth, its inline code, its links and its anchors. */
export function parsePage(path, markdown) {
  const tokens = [];
  walkTokens(Lexer.lex(markdown), (token) => void tokens.push(token));
  const all = (...types) => tokens.filter(({ type }) => types.includes(type));
  const page = {
    path,
    spans: all('codespan').map(({ text }) => text),
    links: all('link', 'image').map(({ href }) => href),
    anchors: anchorsOf(all('heading')),
  };
  page.snippets = all('code').map(({ lang = '', text }, index) => ({
    name: `${path}, block ${index + 1} (${lang})`,
    language: lang,
    text,
    page,
  }));
  return page;
}

export const PAGES = ['README.md', ...filesIn('docs', /\.md$/)].map((path) => parsePage(path, read(path)));
