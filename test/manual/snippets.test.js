import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { checkConfig } from './support/check-config.js';
import { checkCss } from './support/check-css.js';
import { checkHtml } from './support/check-html.js';
import { checkShell } from './support/check-shell.js';
import { MISTAKES } from './support/mistakes.js';
import { PAGES, read } from './support/pages.js';
import { openSite } from './support/site.js';
import { CODE, program, SNIPPETS } from './support/snippets.js';

let site;

beforeAll(async () => {
  site = await openSite();
});
afterAll(() => site?.close());

/** The package's tests build these examples and drive them through a conversation. */
function partOf(example) {
  const unindented = (text) => text.replace(/^ +/gm, '');
  return ({ text }) =>
    unindented(read(example)).includes(unindented(text)) ? [] : [`It is not a part of ${example}.`];
}

const CHECKS = {
  ...Object.fromEntries(CODE.map((language) => [language, (snippet) => program.problemsOf(snippet)])),
  html: (snippet) => checkHtml(snippet, site),
  css: checkCss,
  json: checkConfig,
  sh: checkShell,
  vue: partOf('examples/vue/src/App.vue'),
  svelte: partOf('examples/svelte/src/App.svelte'),
};

const problemsOf = async (snippet) =>
  CHECKS[snippet.language]?.(snippet) ?? [`No check knows the language "${snippet.language}".`];

describe('a snippet works as it is written', () => {
  for (const snippet of SNIPPETS) it(snippet.name, async () => expect(await problemsOf(snippet)).toEqual([]));

  it.each(PAGES)('the commands in the sentences of $path', async (page) => {
    const commands = page.spans.filter((span) => /^((npm|npx|node) |\.ci\/\w)/.test(span));
    expect(await checkShell({ text: commands.join('\n'), page })).toEqual([]);
  });
});

describe('a mistake is found', () => {
  for (const mistake of MISTAKES) {
    it(`${mistake.language}: ${mistake.text}`, async () => {
      expect((await problemsOf(mistake)).join('\n')).toContain(mistake.complaint);
    });
  }
});
