import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { tests } from 'commonmark-spec';
import * as whole from 'marked';
import { expect, it } from 'vitest';
import { trimMarked } from '../../../scripts/trim-marked.js';

function lex({ Lexer, Tokenizer }, markdown) {
  const tokenizer = Object.assign(new Tokenizer(), { html() {}, tag() {} });
  return Lexer.lex(markdown, { gfm: true, tokenizer });
}

it('the trimmed marked of the script-tag builds reads Markdown just as the whole one does', async () => {
  const file = fileURLToPath(new URL('../../../node_modules/marked/lib/marked.esm.js', import.meta.url));
  const { code } = trimMarked().transform(readFileSync(file, 'utf8'), '/marked/lib/marked.esm.js');
  const trimmed = await import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);
  for (const markdown of [...tests.map((example) => example.markdown), '|a|\n|-|\n|~~b~~ www.c.test|\n\n- [x] d']) {
    expect(lex(trimmed, markdown)).toEqual(lex(whole, markdown));
  }
});
