import { randomUUID } from 'node:crypto';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ApprovalWatch } from '../../src/elements/shared/approval-watch.js';
import { createRoundtableServer, serve } from '../../src/server/index.js';
import { replies, scripted } from '../support/conversation.js';
import { hasPostgres, startPostgres } from '../support/postgres.js';
import { callTo, tool } from '../support/tools.js';
import { ballot, decisionsIn, voters, YES_NO } from '../support/voting.js';
import { eventually } from '../support/waiting.js';
import { AGENTS, closeStores, connect, DATABASES, liveText, rawClient, useServer } from './support.js';

const STAFF = { 'x-name': 'Staff' };
const texts = (store) => store.$messages.get().map(({ text }) => text);
const kinds = (store) => store.$handovers.get().map(({ kind }) => kind);

function authorize({ headers }) {
  const name = headers.get('x-name');
  const rights = { read: true, speak: true, manage: true, rewrite: true };
  return name ? { ...rights, id: name, name, data: name, staff: name.startsWith('Staff') } : rights;
}

async function pagesOf({ endpoint }, headers) {
  const pages = [];
  for (let cursor = ''; cursor !== null;) {
    const response = await fetch(`${endpoint}/conversations?cursor=${cursor}`, { headers });
    pages.push(await response.json());
    cursor = response.headers.get('x-roundtable-next');
  }
  return pages;
}

describe.each(DATABASES)('on %s', (database) => {
  const events = [];
  const server = useServer({
    ...{ database, authorize, hasStaff: true },
    tools: [
      tool('whoami', (_, { person }) => person.data),
      tool('book', (_, { ask }) => ask({ schema: { type: 'string' } })),
    ],
    onEvent: (event) => events.push(event),
  });
  const as = (name, id) => connect(server, id, { headers: { 'x-name': name } });
  const listed = async () => (await pagesOf(server, STAFF)).flat();
  const both = (id = randomUUID()) => Promise.all([as('Ann', id), as('Staff', id)]);
  const callsIn = (id) => events.filter(({ type, conversationId }) => type === 'call' && conversationId === id);

  it("staff open each visitor's own conversation, and nobody else can", async () => {
    const visitors = await Promise.all([connect(server, 'support'), connect(server, 'x'.repeat(200))]);
    for (const [index, visitor] of visitors.entries()) {
      await visitor.send(`Question ${index}`);
      const { id, title } = (await listed()).find(({ personId }) => personId === visitor.$settings.get().personId);
      expect(title).toBe(`Question ${index}`);
      expect(texts(await as('Staff', id))).toEqual(texts(visitor));
      for (const headers of [{}, { 'x-name': 'Ann' }]) {
        expect((await rawClient(server, id, headers).get('messages', { from: 0, to: 9 })).status).toBe(403);
        expect((await pagesOf(server, headers)).flat()).toEqual([]);
      }
    }
  });

  it('staff read no whisper, in the list, the stream, the history, an export or a file', async () => {
    server.answerWith(({ messages }) => (messages.at(-1).private ? 'Hush-answer' : 'Hello'));
    const [ann, staff] = await both();
    const file = { type: 'file', name: 'Hush.txt', mediaType: 'text/plain', content: 'Hush-file '.repeat(5000) };
    await ann.send('Hush-question', { to: ['bo'], files: [file] });
    await ann.send('In the open');
    await staff.takeOver();
    await expect(ann.send('Hush-later', { to: ['bo'] })).rejects.toThrow('cannot read whispers');
    const raw = rawClient(server, ann.id, STAFF);
    const seen = [await listed(), await raw.messages(), await staff.export('json'), staff.wire()];
    for (const each of seen) expect(JSON.stringify(each)).toContain('In the open');
    expect(JSON.stringify(seen)).not.toContain('Hush');
    const [{ parts }] = await rawClient(server, ann.id, { 'x-name': 'Ann' }).messages();
    expect((await raw.get('file', { id: parts[0].stored.id })).status).toBe(404);
  });

  it('no agent answers between takeOver and handBack, whatever is asked', async () => {
    const { turns } = server.answerWith();
    const [ann, staff] = await both();
    await ann.send('First');
    await expect(ann.takeOver()).rejects.toThrow('Only staff');
    const raw = rawClient(server, ann.id, { 'x-name': 'Ann' });
    expect((await raw.change({ type: 'take-over' })).status).toBe(403);
    await staff.takeOver();
    await staff.takeOver();
    expect((await raw.change({ type: 'hand-back' })).status).toBe(403);

    const messageId = replies(ann)[0].id;
    for (const change of [
      { type: 'next-turn' },
      { type: 'next-turn', summarizerId: 'ada' },
      { type: 'retry', messageIds: [messageId] },
      { type: 'regenerate', messageId },
      { type: 'skip' },
      { type: 'start-run', caps: { turns: 2 } },
      { type: 'decide', question: 'So?', options: ['yes', 'no'] },
    ]) {
      expect((await (await raw.change(change)).json()).problem.code).toBe('taken-over');
    }
    await ann.send('@Bo are you there?');
    await ann.editMessage(ann.$messages.get().at(-1).id, 'Anyone?');
    await staff.send('I am here.');
    const reloaded = await as('Ann', ann.id);
    expect(texts(reloaded).slice(2)).toEqual(['Anyone?', 'I am here.']);
    expect(reloaded.$handovers.get()).toMatchObject([{ kind: 'taken-over', depth: 2 }]);
    expect(reloaded.$floor.get().nextIds).toEqual([]);

    const file = await reloaded.export('json');
    reloaded.clear();
    await reloaded.send('After clearing');
    await reloaded.import(file);
    await reloaded.send('After importing');
    await staff.handBack();
    expect(turns).toHaveLength(1);
    await reloaded.send('Back');
    expect(turns).toHaveLength(2);
    expect(turns[1].messages.map(({ text }) => text)).toContain('I am here.');
  });

  it("a customer's form waits for the customer's answer, and not for that of staff", async () => {
    server.answerWith(() => [callTo('book')]);
    const stores = await both();
    void stores[0].send('Book it');
    const formIn = (store) => store.liveParts(replies(store)[0].id).get()[0].form;
    await eventually(() => expect(stores.every(formIn)).toBe(true));
    const watches = stores.map((store) => new ApprovalWatch(store, () => {}));
    expect(watches.map(({ isAsking }) => isAsking)).toEqual([true, false]);
    for (const watch of watches) watch.release();
    await stores[1].takeOver();
  });

  it('a takeover stops a run in mid-reply, keeps its words, and posts what was waiting', async () => {
    const hand = server.answerByHand();
    const [ann, staff] = await both();
    const running = ann.run({ turns: 5 });
    await hand.say('So far');
    const sending = ann.send('I was waiting');
    await eventually(() => expect([liveText(staff), staff.$waiting.get().length]).toEqual(['So far', 1]));
    await staff.takeOver();
    expect(staff.$messages.get()).toMatchObject([{ text: 'So far', status: 'stopped' }, { text: 'I was waiting' }]);
    expect(await running).toEqual({ reason: 'stopped' });
    await sending;
    await staff.handBack();
    expect(hand.open()).toEqual([]);
    expect(staff.$floor.get()).toMatchObject({ busy: false, unfinished: [] });
  });

  it('a whisper during a takeover is refused with the reason, and stays in the composer', async () => {
    const [ann, staff] = await both();
    await ann.send('Hush-before', { to: ['bo'] });
    await staff.takeOver();
    await eventually(() => expect(kinds(ann)).toEqual(['taken-over']));
    ann.configure({ draftTo: ['bo'] });
    ann.setDraft('Hush-draft');
    await expect(ann.sendDraft()).rejects.toThrow('cannot read whispers');
    expect([ann.$draft.get(), ann.$settings.get().draftTo]).toEqual(['Hush-draft', ['bo']]);

    const raw = rawClient(server, ann.id, { 'x-name': 'Ann' });
    for (const change of [
      { type: 'send', post: { text: 'Hush-sent', to: ['bo'] } },
      { type: 'edit', messageId: ann.$messages.get()[0].id, text: 'Hush-edited' },
    ]) {
      expect((await (await raw.change(change)).json()).problem.code).toBe('whisper-taken-over');
    }
    await staff.handBack();
    await eventually(() => expect(kinds(ann).at(-1)).toBe('handed-back'));
    await ann.sendDraft();
    expect(ann.$messages.get().slice(2)).toMatchObject([{ text: 'Hush-draft' }, { agentId: 'bo', audience: ['bo'] }]);
  });

  it.each([
    ['whisper', (store) => store.send('Hush', { to: ['bo'] }), { agentId: 'bo', audience: ['bo'] }],
    ['vote', (store) => store.decide('Ship?', YES_NO), { parts: [{ data: { choice: 'yes' } }] }],
    ['summary', (store) => store.summarize('bo'), { agentId: 'bo', summary: true }],
  ])('a %s that was waiting at a takeover is held until the agents are back', async (_, ask, answer) => {
    const hand = server.answerByHand();
    const [ann, staff] = await both();
    void ann.send('First');
    await hand.say('So far');
    const asking = ask(ann);
    await eventually(() => expect([ann.$waiting.get().length, ann.awaitsAnswer()]).toEqual([1, false]));
    await staff.takeOver();
    await asking;
    expect(ann.$waiting.get()).toMatchObject([{ waitsFor: 'person' }]);
    const [{ id }] = ann.$waiting.get();
    await expect(ann.sendWaiting(id)).rejects.toThrow('A person has taken over');
    expect(staff.wire()).not.toContain('Hush');

    server.adapter = voters({ ada: 'yes', bo: 'yes' });
    await staff.handBack();
    await eventually(() => expect(kinds(ann).at(-1)).toBe('handed-back'));
    await ann.sendWaiting(id);
    expect(ann.$messages.get().at(-1)).toMatchObject(answer);
  });

  it.each([
    ['running', () => {}],
    ['stopped', (store) => (store.stop(), eventually(() => expect(store.$floor.get().busy).toBe(false)))],
  ])('a vote that was %s at a takeover goes on from its ballots once the agents are back', async (_, interrupt) => {
    server.adapter = {
      async *respond({ agent }, { signal }) {
        if (agent.id === 'ada') yield { type: 'text', text: ballot('yes') };
        else if (!signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve));
      },
    };
    const [ann, staff] = await both();
    const deciding = ann.decide('Ship?', YES_NO);
    await eventually(() => expect(replies(ann).map(({ status }) => status)).toEqual(['complete', 'streaming']));
    await interrupt(ann);
    await staff.takeOver();
    expect(await deciding).toMatchObject({ outcome: 'unfinished' });

    const { turns } = (server.adapter = voters({ bo: 'yes' }));
    await staff.handBack();
    await eventually(() => expect(kinds(ann).at(-1)).toBe('handed-back'));
    expect([turns, ann.$floor.get().unfinished]).toMatchObject([[], [{ agentId: 'bo' }]]);
    await ann.retry();
    expect(decisionsIn(ann)).toMatchObject([{ choice: 'yes', tally: { yes: 2 } }]);
    expect(turns.map(({ agent }) => agent.id)).toEqual(['bo']);
  });

  it('tools do not act for staff when the customer asks for the next turn', async () => {
    server.answerWith(({ steps }) => (steps.length > 0 ? `For ${steps[0][0].output}` : [callTo('whoami')]));
    const [ann, staff] = await both();
    await ann.send('Hello');
    await staff.takeOver();
    await staff.send('Done.');
    await staff.handBack();
    await eventually(() => expect(kinds(ann).at(-1)).toBe('handed-back'));
    await ann.nextTurn();
    expect(texts(ann).at(-1)).toBe('For Ann');
  });

  it('an agent or the customer calls once, and the longest wait is listed first until someone comes', async () => {
    server.answerWith(({ steps }) => (steps.length > 0 ? 'I have called.' : [callTo('call_person')]));
    const [visitor, ann] = await Promise.all([connect(server, 'help'), as('Ann', randomUUID())]);
    await visitor.send('A person, please');
    await visitor.callPerson();
    await ann.callPerson();
    server.answerWith();
    await ann.send('The agents still answer');
    expect(replies(ann)).toHaveLength(1);
    await (await as('Bob', 'latest')).send('No call');

    const [first, second, third] = await listed();
    const { personId } = visitor.$settings.get();
    expect([first, second, third]).toMatchObject([
      { personId, handover: { kind: 'called' } },
      { id: ann.id, personId: ann.$settings.get().personId },
      { id: 'latest' },
    ]);
    expect(callsIn(first.id)).toMatchObject([{ personId, agentId: 'ada' }]);
    expect(callsIn(ann.id)).toMatchObject([{ personId: 'Ann' }]);
    await (await as('Staff', first.id)).takeOver();
    expect((await listed()).slice(0, 2).map(({ id }) => id)).toEqual([ann.id, 'latest']);
    await eventually(() => expect(kinds(visitor)).toEqual(['called', 'taken-over']));
  });

  it('pages hold each conversation once, for staff and in an own list', async () => {
    const headers = { 'x-name': 'Cleo' };
    const ids = Array.from({ length: 230 }, (_, index) => `paged-${index}`);
    const change = (index) => (index < 120 ? { type: 'call-person' } : { type: 'rename', title: 'Idle' });
    await Promise.all(ids.map((id, index) => rawClient(server, id, headers).change(change(index))));
    const own = await pagesOf(server, headers);
    expect(own.map(({ length }) => length)).toEqual([100, 100, 30]);
    for (const list of [own.flat(), await listed()]) {
      const paged = list.map(({ id }) => id).filter((id) => id.startsWith('paged-'));
      expect(paged.sort()).toEqual(ids.toSorted());
    }
    const waits = (await listed()).map(({ handover }) => handover?.kind === 'called');
    expect(waits.lastIndexOf(true)).toBe(waits.indexOf(false) - 1);
    expect((await fetch(`${server.endpoint}/conversations?cursor=nonsense`, { headers })).status).toBe(400);
  });

  it("a conversation that staff stepped into is erased with its customer, and not with the staff's member", async () => {
    const id = randomUUID();
    const [dora, first, second] = await Promise.all([as('Dora', id), as('Staff 1', id), as('Staff 2', id)]);
    await dora.send('Dora-question');
    await first.takeOver();
    await first.send('First-answer');
    await second.send('Second-answer');
    await server.erasePerson('Staff 1');
    await eventually(() => expect(texts(dora)).toEqual(['Dora-question', expect.any(String), 'Second-answer']));
    expect((await server.exportPerson('Dora')).conversations).toMatchObject([{ id, isShared: false }]);
    await server.erasePerson('Dora');
    expect(JSON.stringify(await server.dump())).not.toMatch(/Dora-question|Second-answer/);
  });
});

describe('without hasStaff', () => {
  const server = useServer({ authorize });

  it('nobody can be called', async () => {
    const { turns } = server.answerWith();
    const visitor = await connect(server, 'support');
    await visitor.send('Hello');
    expect(turns[0].tools).toEqual([]);
    await expect(visitor.callPerson()).rejects.toThrow('nobody here');
    expect((await rawClient(server).change({ type: 'call-person' })).status).toBe(422);
  });
});

it('hasStaff needs a hook', () => {
  expect(() => createRoundtableServer({ backend: 'demo', agents: AGENTS, hasStaff: true })).toThrow('"authorize"');
});

it.runIf(hasPostgres)('a takeover on one instance stops the turn on another', async () => {
  const postgres = await startPostgres();
  const adapter = {
    async *respond(_turn, { signal }) {
      yield { type: 'text', text: 'So far' };
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
    },
  };
  const other = scripted();
  const start = (adapter) => serve({ agents: AGENTS, adapter, authorize, databaseUrl: postgres.url }, { port: 0 });
  const servers = await Promise.all([start(adapter), start(other)]);
  onTestFinished(async () => {
    await closeStores();
    await Promise.all(servers.map((server) => server.close()));
    await postgres.stop();
  });
  const ann = await connect(servers[0], 'desk', { headers: { 'x-name': 'Ann' } });
  const staff = await connect(servers[1], 'desk', { headers: STAFF });
  const sending = ann.send('Hello');
  await eventually(() => expect(liveText(staff)).toBe('So far'));
  await staff.takeOver();
  await sending;
  await ann.send('Still there?');
  expect(kinds(ann)).toEqual(['taken-over']);
  expect(ann.$messages.get().map(({ status }) => status)).toEqual(['complete', 'stopped', 'complete']);
  expect(other.turns).toEqual([]);
});
