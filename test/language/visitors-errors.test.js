import { readdirSync, readFileSync } from 'node:fs';
import { parseAst } from 'vite';
import { expect, it } from 'vitest';
import { translatorFor } from '../../src/language/translator.js';

const SOURCE = new URL('../../src/', import.meta.url);
const files = readdirSync(SOURCE, { recursive: true }).filter((file) =>
  /^(adapters|core|http|protocol|server|storage|store|sync)\/.*\.ts$/.test(file),
);

/** Files whose sentences are for a model, for whoever sets up a page or a server, or for a script that calls the store. */
const NOT_FOR_VISITORS =
  /adapters\/(demo|shared\/steps)|core\/(view|modes)|http\/endpoint|server\/(cli|config|database|page|serve\.|body|reader|validation)|conformance|store\/(modes|create-store|roster-actions|transfer\/index)/;

/** How such sentences begin in the other files. A 7 stands for each value. */
const NOT_FOR_VISITORS_EITHER = [
  '7 has no model',
  'The "7" header has',
  '"rateLimit" needs',
  'Message "7" is missing',
  "A run's 7 must be",
  'This host name is not',
  'This server answers only',
  "This page's origin is not",
  'This server needs its token',
  '"conversation" must be',
  '"skip" must be',
  '"from" and "to" must be',
  'The roundtable server has no such path',
  'The endpoint is not an agent-roundtable server',
  'The server runs the turns',
  'A whisper needs at least one',
  'No agent has the id',
  'An agent needs a name',
  "An agent's 7 must be",
  'Two agents have the id',
  'There is no message with the id',
  '"7" is a person\'s message',
  '"7" is not a version',
  'No request was recorded',
  'The "7" mode went through',
  'An adapter must yield',
  'Sum up the discussion',
  'There is no backend named',
  'No backend is set',
  'A text event needs',
  'Pass the text of a JSON export',
  'mode is wrong',
];

/** Sentences that the source puts together from words. Each whole one has a translation of its own. */
const PUT_TOGETHER = [
  'That is too many 7',
  '7That is more than',
  'You have reached the limit of 7 7',
  'The server has too many 7',
  '7 turns or tokens',
];

function textsIn(node) {
  if (!node || typeof node !== 'object') return [];
  const own = node.type === 'TemplateLiteral' ? node.quasis.map(({ value }) => value.cooked).join('7') : node.value;
  return [...(typeof own === 'string' ? [own] : []), ...Object.values(node).flatMap(textsIn)];
}

it('every error and notice that a visitor can meet has a translation', async () => {
  const t = await translatorFor('ja');
  const exempt = [...NOT_FOR_VISITORS_EITHER, ...PUT_TOGETHER];
  const sentences = files
    .filter((file) => !NOT_FOR_VISITORS.test(file))
    .flatMap((file) => textsIn(parseAst(readFileSync(new URL(file, SOURCE), 'utf8'), { lang: 'ts' })))
    .filter((text) => /[a-z] [a-z].*\.( 7)?$/.test(text) && !exempt.some((start) => text.startsWith(start)));
  expect(sentences.length).toBeGreaterThan(100);
  expect(sentences.filter((text) => /[a-z] [a-z]+ [a-z]/.test(t(text)))).toEqual([]);
});
