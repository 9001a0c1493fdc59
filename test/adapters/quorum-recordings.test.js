import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { quorumAdapter } from '../../src/entries/adapters.js';
import { conforms } from './support/conformance.js';
import { repliesOf, storeWith } from './support/store.js';
import { serve } from './support/wire.js';

/** These recordings are of another project's server, and are kept beside this repository. */
const FOLDER =
  process.env.QUORUM_RECORDINGS ?? fileURLToPath(new URL('../../../shared/quorum/recordings', import.meta.url));

describe.skipIf(!existsSync(FOLDER)).each(['head', 'seed'])('recorded from Quorum at %s', (version) => {
  const read = (file) => readFileSync(join(FOLDER, version, file));
  const scenarios = existsSync(FOLDER) ? JSON.parse(read('index.json')).scenarios : [];
  const stepsOf = (name) => scenarios.find((scenario) => scenario.name === name).steps;

  for (const { file, expect: expected } of scenarios.flatMap(({ steps }) => steps)) {
    if (!file.endsWith('.sse')) continue;
    describe(file, () => {
      const check = (result) => {
        expect(result.text).toBe(expected.turn?.text ?? '');
        if (!expected.turn?.complete)
          return expect(result.error.message).toContain(expected.error?.replace(/\.$/, '') ?? '');
        expect(result.error).toBeUndefined();
        expect(result.messages[1]).toMatchObject({
          name: expected.turn.speaker,
          agentId: `${expected.turn.turnIndex}`,
        });
        expect(result.usage).toMatchObject({ cost: expected.turn.cost, inputTokens: expected.turn.tokens });
        expect(result.health?.score ?? null).toBe(expected.healthScore);
      };
      const turn = { state: { id: 'd', seats: ['0', '1', '2'], turns: 6, taken: 0, cost: 0 } };
      conforms({ create: quorumAdapter, turn, body: read(file), terminal: /participant_complete/, check });
    });
  }

  it('six turns give rounds 1, 1, 1, 2, 2, 2, with the true cost and the health score', async () => {
    const [create, ...rest] = stepsOf('debate');
    const turns = rest.filter((step) => step.expect.turn);
    const { origin, requests } = await serve((_, response, count) =>
      response.end(read([create, ...turns][count - 1].file)),
    );
    const { topic, participants } = create.request.body;
    const agents = participants.map(({ name, model, system_prompt: instructions }) => ({ name, model, instructions }));
    const body = { cost_warning_threshold: 0.002 };
    const store = storeWith(quorumAdapter({ endpoint: origin, rounds: 2, body }), { agents });
    for (const [index, { expect: expected }] of turns.entries()) {
      await (index === 0 ? store.send(topic) : store.nextTurn());
      expect(store.$usage.get().cost).toBeCloseTo(expected.totalCost, 10);
      expect(store.$usage.get().inputTokens).toBe(expected.totalTokens);
      expect(store.$health.get().score).toBeCloseTo(expected.healthScore, 10);
      expect(repliesOf(store).at(-1)).toMatchObject({ name: expected.turn.speaker, text: expected.turn.text });
    }
    expect(repliesOf(store).map(({ round }) => round)).toEqual([1, 1, 1, 2, 2, 2]);
    expect(requests[0].body).toEqual(create.request.body);
    expect(requests.map(({ url }) => url)).toEqual([create, ...turns].map(({ request }) => request.path));
  });

  it('a refused debate gives each of the reasons', async () => {
    const [{ file, status, expect: expected }] = stepsOf('invalid');
    const { origin } = await serve((_, response) => response.writeHead(status).end(read(file)));
    const store = storeWith(quorumAdapter({ endpoint: origin, model: 'm' }));
    await store.send('Tea?');
    expect(repliesOf(store)[0].error).toContain(expected.error);
  });
});
