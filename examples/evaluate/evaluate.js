// Does the table earn its cost? Puts questions with known answers to a vote, and compares it with each agent alone.
import { anthropicAdapter, demoAdapter, openAIAdapter, openAIResponsesAdapter } from 'agent-roundtable/adapters';
import { createConversationStore } from 'agent-roundtable/store';
import { readFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { readQuestions } from './questions.js';

const USAGE = `Usage: node examples/evaluate/evaluate.js [QUESTIONS] --endpoint URL --model A --model B --model C

  QUESTIONS    A file with { "question", "options", "answer" } on each line, or a list of them.
               Without one, the eight beside this script are asked.
  --endpoint   Such as http://localhost:11434/v1. A key is read from API_KEY.
  --model      One agent for each. A single model is seated three times.
  --backend    openai (the default), openai-responses, anthropic, or demo for scripted answers.
  --prices     A JSON file with { "model": { "input", "output" } }, in dollars per million tokens.`;

const BACKENDS = {
  openai: openAIAdapter,
  'openai-responses': openAIResponsesAdapter,
  anthropic: anthropicAdapter,
  demo: () => demoAdapter({ delay: 0 }),
};

async function readArguments() {
  const text = { type: 'string' };
  const options = {
    endpoint: text,
    prices: text,
    backend: text,
    model: { ...text, multiple: true },
    help: { type: 'boolean' },
  };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const { backend = 'openai', endpoint, prices, help } = values;
  if (help) return undefined;
  const given = (values.model ?? (backend === 'demo' ? ['demo'] : [])).flatMap((list) => list.match(/[^,\s]+/g) ?? []);
  if (!Object.hasOwn(BACKENDS, backend)) throw new Error(`Unknown backend "${backend}".\n\n${USAGE}`);
  if (given.length === 0 || (!endpoint && backend !== 'demo'))
    throw new Error(`Name an endpoint and a model.\n\n${USAGE}`);
  const models = given.length === 1 ? Array(3).fill(given[0]) : given;
  return {
    questions: readQuestions(await readFile(positionals[0] ?? new URL('questions.jsonl', import.meta.url), 'utf8')),
    agents: models.map((model, seat) => ({ name: `Agent ${seat + 1}`, model })),
    adapter: BACKENDS[backend]({ endpoint, apiKey: process.env.API_KEY }),
    prices: prices && JSON.parse((await readFile(prices, 'utf8')).trim()),
  };
}

/** An agent's first ballot is cast without seeing the others, so it is also what that agent answers alone. */
async function ask({ question, options }, settings) {
  const store = createConversationStore(settings);
  const { choice, usage } = await store.decide(question, { options });
  const blind = store.$messages.get().filter(({ phase }) => phase?.index === 0);
  await store.destroy();
  const alone = blind.map(({ output, usage, error }) => ({ choice: output?.choice ?? null, usage, error }));
  return [...alone, { choice, usage }];
}

function rowFor(label, answers) {
  const count = (test) => answers.filter(test).length;
  const sum = (field) => answers.reduce((total, { usage }) => total + (usage?.[field] ?? 0), 0);
  const right = count(({ isRight }) => isRight);
  const priced = count(({ usage }) => typeof usage?.cost === 'number');
  const isPartial = priced < count(({ usage }) => usage) || count(({ usage }) => usage?.partial) > 0;
  return [
    label,
    `${right}/${answers.length}`,
    `${Math.round((100 * right) / answers.length)}%`,
    count(({ choice }) => choice === null),
    sum('inputTokens') + sum('outputTokens'),
    priced === 0 ? 'unknown' : `${isPartial ? 'at least ' : ''}$${sum('cost').toFixed(4)}`,
  ].map(String);
}

function printTable(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  for (const row of rows)
    console.log(
      row.map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]))).join('  '),
    );
}

async function evaluate({ questions, ...settings }) {
  const labels = [...settings.agents.map(({ name, model }) => `${name} alone (${model})`), 'The vote'];
  const results = [];
  const report = () =>
    printTable([
      ['', 'Right', 'Accuracy', 'No answer', 'Tokens', 'Cost'],
      ...labels.map((label, seat) =>
        rowFor(
          label,
          results.map((answers) => answers[seat]),
        ),
      ),
    ]);
  // What has been paid for is reported, also after Ctrl+C.
  process.once('SIGINT', () => process.exit(130));
  process.once('exit', () => results.length > 0 && report());

  for (const [index, entry] of questions.entries()) {
    const answers = (await ask(entry, settings)).map((answer) => ({
      ...answer,
      isRight: entry.isRight(answer.choice),
    }));
    const errors = answers.flatMap(({ error }, seat) => (error ? `${labels[seat]}: ${error}` : []));
    if (index === 0 && errors.length === settings.agents.length)
      throw new Error(`No agent answered.\n${errors.join('\n')}`);
    results.push(answers);
    const { choice, isRight } = answers.at(-1);
    const verdict = choice === null ? 'no decision' : `${choice} (${isRight ? 'right' : 'wrong'})`;
    console.error([`[${index + 1}/${questions.length}] ${verdict}`, ...errors].join('\n  '));
  }
}

try {
  const settings = await readArguments();
  if (settings) await evaluate(settings);
  else console.log(USAGE);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
