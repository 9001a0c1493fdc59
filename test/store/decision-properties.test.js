import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chatHistory } from '../../src/core/index.js';
import { conversationWith } from '../support/conversation.js';
import { isReview } from '../support/voting.js';

const NAMES = ['Ada', 'Brook', 'Cyrus Lee', 'Dörte', '花子', 'R2-D2', 'Tax_Adviser'];
const SIGNATURES = [
  (name) => `As ${name}, I`,
  (name) => `@${name.toLowerCase()}`,
  (name) => `**${name.toUpperCase()}**:`,
];

/** What an agent does in one phase. `pick` is its choice, and `order` its ranking; `delay` decides the order of arrival. */
const move = fc.record({
  kind: fc.constantFrom('valid', 'valid', 'valid', 'valid', 'valid', 'mended', 'invalid', 'down'),
  pick: fc.nat(3),
  order: fc.shuffledSubarray([...NAMES.keys()], { minLength: NAMES.length }),
  signature: fc.nat(SIGNATURES.length - 1),
  delay: fc.nat(30),
});
const table = fc.array(fc.tuple(move, move), { minLength: 3, maxLength: NAMES.length, size: 'max' });
const rules = fc.constantFrom('majority', 'unanimous');
const counts = ({ kind }) => kind === 'valid' || kind === 'mended';

async function decide(moves, given) {
  const turns = [];
  async function* respond(turn) {
    const seat = Number(turn.agent.id);
    const { kind, pick, order, signature, delay } = moves[seat][Number(isReview(turn))];
    const isSecondTry = turns.some(({ id }) => id === turn.id);
    turns.push(turn);
    for (let step = 0; step < 20 * delay; step++) await Promise.resolve();
    if (kind === 'down') throw new Error('Down');
    const reason = `${SIGNATURES[signature](turn.agent.name)} on ${turn.agent.model} say ANSWER${seat}.`;
    if (!turn.output) return yield { type: 'text', text: reason };
    const labelOf = (author) => turn.messages.find(({ text }) => text.includes(`ANSWER${author}`))?.name ?? [];
    const vote = given.options
      ? { choice: given.options[pick % given.options.length] }
      : { ranking: order.flatMap(labelOf) };
    const isValid = kind === 'valid' || (kind === 'mended' && isSecondTry);
    yield { type: 'text', text: JSON.stringify(isValid ? { reason, ...vote } : { reason: 'Hm' }) };
  }
  const agents = moves.map((_, seat) => ({ id: `${seat}`, name: NAMES[seat], model: `model-${seat}` }));
  const decision = await conversationWith(agents, { adapter: { respond } }).decide('Which?', given);

  for (const turn of turns) {
    const prompt = chatHistory(turn)
      .map(({ text }) => text)
      .join('\n');
    if (!isReview(turn)) expect(prompt, 'a first answer').not.toContain('ANSWER');
    else {
      const all = `${prompt} ${turn.instructions.replace(`You are ${turn.agent.name}`, '')} ${JSON.stringify(turn.messages)}`;
      for (const word of [...NAMES, 'model-'])
        expect(all.toLowerCase(), 'a review').not.toMatch(new RegExp(`(?<![a-z0-9])${word.toLowerCase()}(?![a-z])`));
      expect(turn.messages.filter(({ agentId }) => agentId)).toEqual([]);
    }
  }
  return { decision, asked: new Set(turns.map(({ id }) => id)).size };
}

/** `votes` has each agent's choice or `null`, and `best` those that lead. */
function plainResult(votes, best, rule, disagrees) {
  const cast = votes.filter((vote) => vote !== null).length;
  if (cast < votes.length / 2 || best.length !== 1) return { choice: null, dissent: [] };
  const dissent = [...votes.keys()].filter((seat) => votes[seat] !== null && disagrees(seat, best[0])).map(String);
  return { choice: rule === 'unanimous' && dissent.length > 0 ? null : best[0], dissent };
}

it('votes are counted as a plain reference counts them, blind at first and then without names', async () => {
  const outcomes = new Set();
  const property = fc.asyncProperty(table, rules, fc.integer({ min: 2, max: 4 }), async (moves, rule, count) => {
    const options = ['a', 'b', 'c', 'd'].slice(0, count);
    const votesIn = (phase) => moves.map((own) => (counts(own[phase]) ? options[own[phase].pick % count] : null));
    const tallyOf = (votes) =>
      Object.fromEntries(options.map((one) => [one, votes.filter((vote) => vote === one).length]));
    const first = votesIn(0);
    const isSplit = new Set(first.filter(Boolean)).size > 1;
    const final = isSplit ? votesIn(1) : first;
    const tally = tallyOf(final);
    const best = options.filter((option) => tally[option] === Math.max(...Object.values(tally)));

    const { decision, asked } = await decide(moves, { options, rule });
    expect(decision).toMatchObject({
      ...plainResult(final, best, rule, (seat, leader) => final[seat] !== leader),
      tally,
      firstTally: tallyOf(first),
      changed: [...final.keys()]
        .filter((seat) => first[seat] && final[seat] && first[seat] !== final[seat])
        .map(String),
      ballots: final.map((choice, seat) => ({ agentId: `${seat}`, choice })),
    });
    expect(asked).toBe(moves.length * (isSplit ? 2 : 1));
    outcomes.add(decision.outcome);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
  expect(outcomes.size).toBe(4);
});

it('rankings are counted as a plain reference counts them, blind at first and then without names', async () => {
  const outcomes = new Set();
  const property = fc.asyncProperty(table, rules, async (moves, rule) => {
    const authors = [...moves.keys()].filter((seat) => moves[seat][0].kind !== 'down');
    const rankings = moves.map(([, review], seat) =>
      authors.length >= 3 && authors.includes(seat) && counts(review)
        ? review.order.filter((author) => author !== seat && authors.includes(author))
        : [],
    );
    const meanOf = (author) => {
      const places = rankings.filter((ranking) => ranking.includes(author)).map((ranking) => ranking.indexOf(author));
      return places.length > 0 ? places.reduce((sum, place) => sum + place) / places.length : Infinity;
    };
    const best = authors.filter((author) => meanOf(author) === Math.min(...authors.map(meanOf))).map(String);
    const votes = rankings.map(([top]) => top?.toString() ?? null);

    const { decision } = await decide(moves, { rule });
    expect(decision).toMatchObject({
      ...plainResult(votes, best, rule, (seat, leader) => votes[seat] !== leader && `${seat}` !== leader),
      ballots: votes.map((choice, seat) => ({ agentId: `${seat}`, choice })),
    });
    outcomes.add(decision.outcome);
  });
  await fc.assert(property, { seed: 2, numRuns: 150 });
  expect(outcomes.size).toBe(4);
});
