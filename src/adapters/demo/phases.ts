/** What the demo says in a decision or a debate. */
import type { Json, Turn } from '../../core/index.js';

interface Schema {
  type?: string | string[];
  enum?: Json[];
  properties?: Record<string, Schema>;
  items?: Schema;
}

/** For each of three voices: the place of the option that it picks, and why. The third is won over by the second. */
const VOTES = {
  first: [
    [0, 'A month of trying teaches more than a quarter of planning, and a small trial is easy to undo.'],
    [1, 'We have no baseline. Without today’s numbers, any result will look like progress.'],
    [0, 'The risks that I can see are small, and waiting has a price too.'],
  ],
  second: [
    [0, 'A baseline can be recorded in the first week. I still would not wait for it.'],
    [1, 'No answer here says how we would know that it had worked.'],
    [1, 'One of the answers is right that nothing can be judged without a baseline. I had missed that.'],
  ],
} as const;

const ANSWERS = [
  'Try it with one group for four weeks, and write down beforehand what success looks like.',
  'Measure first. Record today’s numbers for two weeks, then run a trial with a rule for when to stop.',
  'Ask the people affected what they would change, and start with the cheapest thing that they name.',
];

/** By a word of the task: the speech of the first side, and that of any other. */
const SPEECHES = {
  'Open the debate': [
    'Doing nothing is a choice too, and we pay for it every week. A change that we can undo is the cheapest way to learn.',
    'Every change is easy to undo until people depend on it. Those who would pay for a mistake are not in this room.',
  ],
  rebuttal: [
    'Then let us ask them, by trying it with them. Their answer after a month is worth more than our guess today.',
    'A trial with volunteers shows only that volunteers like it. The slow costs come after the applause.',
  ],
  'closing statement': [
    'We heard why it might fail, and each reason can be tested in a month. Let us test them.',
    'We heard that learning is cheap, but not who pays for the lesson. Until we know, we should wait.',
  ],
};

/** The plainest value of a schema's shape. */
function sampleOf({ type, enum: choices, properties = {}, items = {} }: Schema): Json {
  const fields = (): Json =>
    Object.fromEntries(Object.entries(properties).map(([name, inner]) => [name, sampleOf(inner)]));
  const kind = [type].flat()[0];
  if (choices) return choices[0] ?? null;
  if (kind === 'array') return [sampleOf(items)];
  if (kind === 'string') return 'A scripted answer';
  return kind === 'number' || kind === 'integer' ? 1 : kind === 'boolean' || fields();
}

function scriptedValue({ agent, messages }: Turn, schema: Schema): Json {
  const shown = messages.filter(({ name }) => /^Answer [A-Z]+$/.test(name));
  const { choice, ranking } = schema.properties ?? {};
  if (ranking?.items?.enum) {
    const best = shown.toSorted((first, second) => second.text.length - first.text.length).map(({ name }) => name);
    return { reason: `${best[0]} says most exactly what to do next.`, ranking: best };
  }
  if (!choice?.enum) return sampleOf(schema);
  const [place, reason] = VOTES[shown.length > 0 ? 'second' : 'first'][agent.tint % 3] ?? VOTES.first[0];
  return { reason, choice: choice.enum[place] ?? choice.enum[0] };
}

export function scriptedPhase(turn: Turn): string | undefined {
  const { agent, output, task = '' } = turn;
  if (output) return JSON.stringify(scriptedValue(turn, output as Schema));
  if (task.includes('your own complete answer')) return ANSWERS[agent.tint % ANSWERS.length];
  return Object.entries(SPEECHES).find(([word]) => task.includes(word))?.[1][Math.min(agent.tint, 1)];
}
