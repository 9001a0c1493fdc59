import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { serveWidget } from '../support/widget-site.js';

const line = (question, answer) => JSON.stringify({ question, options: ['yes', 'no'], answer });

/** The model `right` knows each answer, and the others always say yes, until they have read the rest. */
function reply({ model, messages }) {
  const prompt = JSON.stringify(messages);
  const knows = model === 'right' || (model === 'learns' && prompt.includes('Answer A'));
  return [JSON.stringify({ reason: 'So.', choice: knows && prompt.includes('Is it odd') ? 'no' : 'yes' })];
}

async function evaluate(questions) {
  const [site, folder] = [await serveWidget('', { reply }), await mkdtemp(join(tmpdir(), 'evaluate-'))];
  onTestFinished(() => Promise.all([site.close(), rm(folder, { recursive: true })]));
  const file = join(folder, 'questions.jsonl');
  await writeFile(file, questions);
  const command = [
    'examples/evaluate/evaluate.js',
    file,
    '--endpoint',
    `${site.url}v1`,
    '--model',
    'right,learns,stubborn',
  ];
  return new Promise((resolve) =>
    execFile(process.execPath, command, (error, table, progress) => resolve({ error, table, progress, site })),
  );
}

it('the evaluation prints its progress, and the accuracy of each agent alone and of the vote', async () => {
  const { table, progress, site } = await evaluate(
    `\uFEFF${line('Is it even?', 'Yes ')}\r\n\r\n${line('Is it odd?', 'no')}\r\n`,
  );
  expect(progress).toBe('[1/2] yes (right)\n[2/2] no (right)\n');
  expect(table).toMatch(
    /\(right\) +2\/2 +100%.*\n.*\(learns\) +1\/2 +50%.*\n.*\(stubborn\) +1\/2.*\nThe vote +2\/2 +100%/,
  );
  expect(site.requests).toHaveLength(9);
});

it('a wrong line is named before any request is made', async () => {
  const { error, progress, site } = await evaluate(`${line('One?', 'yes')}\n${line('Two?', 'maybe')}`);
  expect([error.code, progress, site.requests]).toEqual([
    1,
    'Line 2 needs an "answer" that is one of its options.\n',
    [],
  ]);
});
