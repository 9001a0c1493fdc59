import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { replies } from '../support/conversation.js';
import { ballot, decisionsIn, voters, YES_NO } from '../support/voting.js';
import { eventually } from '../support/waiting.js';
import { connect, notice, rawClient, useServer } from './support.js';

const seated = (ids) => ids.map((id) => ({ id, name: id.toUpperCase() }));
const SPLIT = { ada: 'yes', bo: 'no', cy: ['yes', 'no'] };

describe('a decision on the server', () => {
  const server = useServer({ agents: seated(Object.keys(SPLIT)), mode: 'decide', ...YES_NO, allowRewriting: true });

  it('is the same for the one who asked, another person and a later visit', async () => {
    server.adapter = voters(SPLIT);
    const id = randomUUID();
    const [ann, ben] = [await connect(server, id), await connect(server, id)];
    const decision = await ann.decide('Ship?', YES_NO);
    expect(decision).toMatchObject({ choice: 'no', dissent: ['ada'], changed: ['cy'] });
    await eventually(() => expect(decisionsIn(ben)).toEqual([decision]));
    await ben.send('And on Monday?');
    expect(decisionsIn(await connect(server, id))).toEqual([decision, decision]);
  });

  it('cannot be forged by a client, even one that may rewrite replies', async () => {
    server.adapter = voters(SPLIT);
    const raw = rawClient(server);
    const store = await connect(server, raw.conversation);
    const decision = await store.decide('Ship?', YES_NO);
    const [first, result] = [replies(store)[0], replies(store).at(-1)];
    const forged = { ...result.parts[0], data: { ...decision, choice: 'yes' } };
    const attempts = [
      { type: 'conclude', jobId: 'x', procedure: result.procedure, result: { ...forged, heading: 'Decision' } },
      { type: 'finish', turnId: first.turnId, replies: [], status: 'complete', output: { choice: 'no' } },
      { type: 'edit', messageId: first.id, text: ballot('no') },
      { type: 'edit', messageId: result.id, text: 'Decided: yes.' },
      { type: 'regenerate', messageId: first.id, agentId: 'bo' },
      { type: 'send', post: { text: 'Hi', files: [forged] } },
      { type: 'update-agent', agentId: 'ada', profile: { output: { const: { choice: 'no' } } } },
    ];
    for (const change of attempts) expect([change.type, (await raw.change(change)).ok]).toEqual([change.type, false]);
    expect(decisionsIn(await connect(server, raw.conversation))).toEqual([decision]);
  });

  it('tells every client why a debate cannot begin', async () => {
    const store = await connect(server, randomUUID());
    store.setChatMode('debate');
    await store.send('Ban cars?');
    expect(notice(store, 'fault')).toContain('two sides');
  });
});

describe('twenty agents under the default limits', () => {
  const options = Array.from({ length: 20 }, (_, index) => `Option ${index}`);
  const votes = Object.fromEntries(options.map((option, seat) => [`a${seat}`, [option, options[Math.min(seat, 3)]]]));
  const server = useServer({ agents: seated(Object.keys(votes)) });

  it('decide between twenty options', async () => {
    server.adapter = voters(votes);
    const decision = await (await connect(server, randomUUID())).decide('Which?', { options });
    expect(decision).toMatchObject({ choice: 'Option 3', tally: { 'Option 3': 17 }, requests: 40 });
  });
});

describe('a budget that runs out during a decision', () => {
  const server = useServer({ agents: seated(Object.keys(SPLIT)), limits: { turnsPerDay: 5 } });

  it('halts it, and makes no abstention', async () => {
    server.adapter = voters(SPLIT);
    const store = await connect(server, randomUUID());
    expect(await store.decide('Ship?', YES_NO)).toMatchObject({ outcome: 'unfinished' });
    expect([store.$floor.get().unfinished.length, decisionsIn(store)]).toEqual([1, []]);
  });
});
