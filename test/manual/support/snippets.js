import { scriptsIn } from './check-html.js';
import { compile } from './check-types.js';
import { MISTAKES } from './mistakes.js';
import { PAGES } from './pages.js';

export const CODE = ['js', 'jsx', 'ts', 'tsx'];

const written = PAGES.flatMap(({ snippets }) => snippets);
export const SNIPPETS = [...written, ...written.filter(({ language }) => language === 'html').flatMap(scriptsIn)];

export const program = compile([...SNIPPETS, ...MISTAKES].filter(({ language }) => CODE.includes(language)));
