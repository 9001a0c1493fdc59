import { randomUUID } from 'node:crypto';
import { describe, expect, it, onTestFinished } from 'vitest';
import { debateCommands } from '../../src/features/debate-commands/index.js';
import { connectConversation } from '../../src/entries/store.js';
import { fill } from '../../src/language/index.js';
import { DEFAULT_LIMITS } from '../../src/server/config/index.js';
import { enabled, outline, recordUpdates, replies, rounds, speakers, texts } from '../support/conversation.js';
import { eventually } from '../support/waiting.js';
import { connect, liveText, notice, rawClient, useServer } from './support.js';

const calls = [];
const server = useServer({
  models: ['large'],
  prices: { small: { input: 1e6, output: 2e6 } },
  allowRewriting: true,
  tools: [{ name: 'add', description: 'Adds.', parameters: {}, run: ({ a, b }) => calls.push([a, b]) && a + b }],
});

async function twoPeople() {
  const id = randomUUID();
  return Promise.all([connect(server, id, { userName: 'Ann' }), connect(server, id, { userName: 'Ben' })]);
}

describe('a conversation on the server', () => {
  it("starts with the config's agents, who take turns", async () => {
    const store = await connect(server, 'new');
    const updates = recordUpdates(store);
    expect(store.$agents.get().map(({ name }) => name)).toEqual(['Ada', 'Bo']);
    for (const text of ['One', 'Two', 'Three']) await store.send(text);

    expect(outline(store)).toEqual(['One', 'ada', 'Two', 'bo', 'Three', 'ada']);
    expect(rounds(store)).toEqual([1, 1, 2]);
    expect(updates.slice(0, 3)).toEqual(['ada thinking', 'ada streaming', 'ada complete']);
    expect(updates.filter((update) => update.endsWith('complete'))).toHaveLength(3);
    expect(server.adapter.turns[0].instructions).toContain('Secret brief for Ada.');
    expect(store.$save.get()).toBe('saved');
  });

  it('shows people under their own names, in one order', async () => {
    const [ann, ben] = await twoPeople();
    await Promise.all([1, 2, 3].flatMap((count) => [ann.send(`Ann ${count}`), ben.send(`Ben ${count}`)]));
    await eventually(() => expect(replies(ann).filter(({ status }) => status === 'complete')).toHaveLength(6));
    await eventually(() => expect(ben.$messages.get()).toEqual(ann.$messages.get()));
    for (const { role, name, text } of ann.$messages.get()) if (role === 'user') expect(text).toMatch(name);
    expect(speakers(ann)).toEqual(['ada', 'bo', 'ada', 'bo', 'ada', 'bo']);
  });

  it('has committed a turn by the time it announces it', async () => {
    const raw = rawClient(server);
    const store = await connect(server, raw.conversation);
    const stored = new Promise((resolve) =>
      store.subscribeToAgentUpdates(({ status }) => status === 'complete' && resolve(raw.messages())),
    );
    await store.send('Hello');
    expect((await stored).at(-1)).toMatchObject({ status: 'complete', text: 'Reply 1 from ada' });
  });

  it('finishes a turn after every client has left', async () => {
    const hand = server.answerByHand();
    const raw = rawClient(server);
    const store = await connect(server, raw.conversation);
    void store.send('Hello');
    await hand.say('Still ');
    await store.destroy();
    await hand.finish('here.');
    await eventually(async () =>
      expect((await raw.messages())[1]).toMatchObject({ status: 'complete', text: 'Still here.' }),
    );
    expect(enabled(await connect(server, raw.conversation))).toEqual(['bo']);
  });

  it('resumes in mid-reply after a dropped connection, with nothing missed or doubled', async () => {
    const hand = server.answerByHand();
    const store = await connect(server, randomUUID());
    const updates = recordUpdates(store);
    const sending = store.send('Count');
    await hand.say('one ');
    await eventually(() => expect(liveText(store)).toBe('one '));
    store.goOffline();
    await hand.say('two ');
    await eventually(() => expect(store.$save.get()).toBe('unsaved'));
    const latecomer = await connect(server, store.id);
    await eventually(() => expect(liveText(latecomer)).toBe('one two '));
    store.goOnline();
    await eventually(() => expect(liveText(store)).toBe('one two '));
    await hand.say('three ');
    await eventually(() => expect(liveText(store)).toBe('one two three '));
    store.goOffline();
    await hand.finish('four');
    await eventually(() => expect(latecomer.$floor.get().busy).toBe(false));
    store.goOnline();
    await sending;
    expect(texts(store)).toEqual(['Count', 'one two three four']);
    expect(updates).toEqual(['ada thinking', 'ada streaming', 'ada complete']);
  });

  it('sends changes made offline once the connection is back', async () => {
    const [ann, ben] = await twoPeople();
    ann.goOffline();
    ann.toggleAgent('bo');
    const sending = ann.send('From the train');
    await eventually(() => expect(notice(ann, 'unsaved')).toMatch(/cannot be reached/));
    expect(texts(ann)).toEqual(['From the train']);
    ann.goOnline();
    await sending;
    await eventually(() => expect(outline(ben)).toEqual(['From the train', 'bo']));
    expect(ann.$notices.get()).toEqual([]);
  });

  it('applies a change once when its answer is lost', async () => {
    let losses = 1;
    const lossy = async (url, init) => {
      const response = await fetch(url, init);
      if (init.method === 'POST' && losses-- > 0) throw new TypeError('fetch failed');
      return response;
    };
    const store = await connect(server, randomUUID(), { fetch: lossy });
    await store.send('Once');
    expect(outline(store)).toEqual(['Once', 'ada']);
  });

  it('applies a retry once, however late it comes and however many come together', async () => {
    const raw = rawClient(server);
    const skip = { id: 'first', type: 'add-agent', agent: { id: 'cy', name: 'Cy' } };
    const answers = await Promise.all([raw.change(skip), raw.change(skip), raw.change(skip)]);
    expect(answers.map(({ status }) => status)).toEqual([200, 200, 200]);
    const renames = Array.from({ length: 120 }, (_, index) => ({
      id: `r${index}`,
      type: 'rename',
      title: `T${index}`,
    }));
    await raw.post('changes', { changes: [{ id: 'gone', type: 'remove-agent', agentId: 'cy' }, ...renames] });
    expect((await raw.change(skip)).status).toBe(200);
    const store = await connect(server, raw.conversation);
    expect(store.$agents.get().map(({ id }) => id)).toEqual(['ada', 'bo']);
    expect(store.$title.get()).toBe('T119');
  });

  it('rolls a refused change back, says why, and keeps the changes around it', async () => {
    const store = await connect(server, randomUUID());
    store.muteAgent('bo', true);
    store.addAgent({ name: 'Cy', model: 'gigantic' });
    store.addAgent({ name: 'Di', model: 'large' });
    expect(store.$agents.get()).toHaveLength(4);
    await eventually(() => expect(store.$save.get()).toBe('saved'));
    expect(store.$agents.get()).toMatchObject([{ id: 'ada' }, { id: 'bo', muted: true }, { id: 'di', model: 'large' }]);
    expect(notice(store, 'refused')).toMatch(/"gigantic".*small, large/);
  });

  it('keeps NUL, lone surrogates, quotes and backslashes as they are', async () => {
    const odd = 'a\u0000b \ud800 "q" \\ {x,y} NULL 雪😀';
    server.answerWith(() => odd);
    const store = await connect(server, randomUUID(), { userName: 'Zo\u0000ë' });
    await store.send(odd);
    expect((await rawClient(server, store.id).messages()).map(({ text }) => text)).toEqual([odd, odd]);
    expect(store.$messages.get()[0].name).toBe('Zoë');
  });
});

describe("the store's features, through the server", () => {
  it('stops, retries and skips', async () => {
    const hand = server.answerByHand();
    const [ann, ben] = await twoPeople();
    const sending = ann.send('Go');
    await hand.say('Half');
    await eventually(() => expect(liveText(ben)).toBe('Half'));
    ben.stop();
    await sending;
    expect(replies(ann)).toMatchObject([{ status: 'stopped', text: 'Half' }]);
    expect(hand.requests[0].signal.aborted).toBe(true);

    const retrying = ann.retry();
    await hand.say('Anew');
    await eventually(() => expect(liveText(ben)).toBe('Anew'));
    await hand.fail();
    await retrying;
    ann.skip();
    await eventually(() => expect(enabled(ben)).toEqual(['bo']));
  });

  it('runs to a cap and prices the turns on the server', async () => {
    server.answerWith((turn, count) => [`Point ${count}`, { type: 'usage', inputTokens: 2, outputTokens: 1 }]);
    const store = await connect(server, randomUUID());
    expect(await store.run({ rounds: 2 })).toEqual({ reason: 'rounds' });
    expect(rounds(store)).toEqual([1, 1, 2, 2]);
    expect(store.$usage.get()).toEqual({ inputTokens: 8, outputTokens: 4, cost: 16 });
    await store.summarize('bo');
    expect(replies(store).at(-1)).toMatchObject({ agentId: 'bo', summary: true });
  });

  it('holds a council, follows a mention and lets a moderator pick', async () => {
    server.answerWith(({ agent }, count) => (agent.name === 'Moderator' ? 'Ada' : `Reply ${count}`));
    const store = await connect(server, randomUUID());
    store.setChatMode('council');
    await store.send('All of you');
    store.setChatMode('moderated');
    await store.send('@Bo?');
    await store.send('Anyone');
    expect(outline(store)).toEqual(['All of you', 'ada', 'bo', 'ada', '@Bo?', 'bo', 'Anyone', 'ada']);
  });

  it('edits, regenerates, switches versions, excludes, deletes and tells what an agent saw', async () => {
    const store = await connect(server, randomUUID());
    const watcher = await connect(server, store.id);
    await store.send('First');
    await store.send('Second');
    const [first] = store.$messages.get();
    await store.editMessage(first.id, 'Edited');
    await store.regenerate(replies(store)[0].id, { agentId: 'bo' });
    expect(outline(store)).toEqual(['Edited', 'bo']);
    await store.showVersion(store.$messages.get()[0].id, first.id);
    expect(outline(store)).toEqual(['First', 'ada', 'Second', 'bo']);

    await store.excludeMessage(first.id, true);
    await store.deleteMessage(replies(store)[0].id);
    await store.nextTurn();
    const briefing = await store.briefingOf(replies(store).at(-1).id);
    expect(briefing.messages.map(({ text }) => text)).toEqual(['Second', 'Reply 2 from bo']);
    expect(briefing.instructions).toMatch(/stay on the server/);
    await eventually(() => expect(watcher.$messages.get()).toEqual(store.$messages.get()));
  });

  it("reads a version's branch from its own records, not from the client", async () => {
    const raw = rawClient(server);
    const store = await connect(server, raw.conversation, { headers: raw.identity });
    await store.send('Hello');
    const [old] = replies(store);
    await store.regenerate(old.id);
    const forged = [{ ...old, text: 'Forged' }];
    await raw.change({ type: 'show-version', messageId: replies(store)[0].id, versionId: old.id, branch: forged });
    await eventually(() => expect(texts(store)).toEqual(['Hello', old.text]));
  });

  it("runs the server's tool once a person approves it", async () => {
    const call = { type: 'tool', id: 'c1', name: 'add', state: 'running', input: { a: 2, b: 3 }, echo: 'signature' };
    server.answerWith(({ steps }) => (steps.length === 0 ? call : `It is ${steps[0][0].output}.`));
    const store = await connect(server, randomUUID());
    const sending = store.send('Add');
    await eventually(() => expect(store.liveParts(replies(store)[0].id).get()).toMatchObject([{ state: 'approval' }]));
    expect(calls).toEqual([]);
    store.answerApproval(replies(store)[0].id, 'c1', true);
    await sending;
    expect(replies(store)[0].text).toBe('It is 5.');
    expect(store.wire()).not.toContain('signature');
  });

  it("passes on the backend's restrictions, file refusals and commands", async () => {
    const commands = [];
    server.answerWith(() => [{ type: 'state', state: 'debate-7' }, 'Begun.'], {
      restrictions: (state) => (state ? { roster: 'The roster is fixed.' } : {}),
      refusesFile: ({ name, content }) => (content === undefined ? `${name} is not text.` : undefined),
      command: (command, state) => void (state && commands.push([command, state])),
    });
    const store = await connect(server, randomUUID());
    const image = { type: 'file', name: 'a.png', mediaType: 'image/png', url: 'data:image/png;base64,AA==' };
    expect(store.refusesFile(image)).toBe('a.png is not text.');
    await store.send('Topic', { files: [{ type: 'file', name: 'a.txt', mediaType: 'text/plain', content: 'Notes' }] });
    expect(server.adapter.turns[0].messages[0].files[0].content).toBe('Notes');
    expect(store.$restrictions.get()).toEqual({ roster: 'The roster is fixed.' });
    await store.command('end');
    expect(commands).toEqual([['end', 'debate-7']]);
    expect(store.wire()).not.toContain('debate-7');

    const raw = rawClient(server, store.id);
    expect(await (await raw.change({ type: 'remove-agent', agentId: 'bo' })).text()).toMatch(/roster is fixed/);
    expect(await (await raw.change({ type: 'send', post: { text: 'x', files: [image] } })).text()).toMatch(
      /a.png is not text/,
    );
  });

  it('passes a command on once, even one given before the connection is up, and offers them to the panel', async () => {
    const commands = [];
    const hand = server.answerByHand();
    server.adapter.command = (command) => void commands.push(command);
    const store = connectConversation({ endpoint: server.endpoint, id: randomUUID() });
    onTestFinished(() => store.destroy());
    await store.command('resume');
    // Each of the two agents has a thread of its own.
    expect(commands.splice(0)).toEqual(['resume', 'resume']);
    expect(debateCommands.runActions({ store, t: fill })).toHaveLength(3);

    void store.run({ turns: 2 });
    await hand.say('One');
    const watcher = await connect(server, store.id);
    store.pauseRun();
    await eventually(() => expect(watcher.$run.get()?.status).toBe('paused'));
    await hand.finish('.');
    await eventually(() => expect([store.$run.get().status, store.$floor.get().busy]).toEqual(['paused', false]));
    await store.command('end');
    expect(commands).toEqual(['pause', 'pause', 'end', 'end']);
  });

  it('lets a council of as many agents as the default limits allow answer at once', async () => {
    const hand = server.answerByHand();
    const store = await connect(server, randomUUID());
    for (let count = 2; count < DEFAULT_LIMITS.agents; count++) store.addAgent({ name: `Member ${count}` });
    store.setChatMode('council');
    const sending = store.send('All of you');
    await eventually(() => expect(hand.open()).toHaveLength(DEFAULT_LIMITS.agents));
    store.stop();
    await sending;
    expect(replies(store).filter(({ error }) => error)).toEqual([]);
  });

  it('exports and imports, and opens a long conversation at its end', async () => {
    const source = await connect(server, randomUUID());
    await source.send('Hello');
    const file = JSON.parse(await source.export('json'));
    expect(JSON.stringify(file)).not.toContain('Secret brief');
    const messages = Array.from({ length: 1300 }, (_, depth) => ({
      ...{ id: `m${depth}`, parentId: depth ? `m${depth - 1}` : null, depth },
      ...{ role: 'user', name: 'Ann', text: `Line ${depth}`, round: 1, status: 'complete' },
    }));
    const opening = { id: 'm0', depth: 0 };
    await source.import(JSON.stringify({ ...file, messages, opening, leafId: 'm1299', length: 1300 }));

    const store = await connect(server, source.id);
    expect([store.$messages.get().length, store.$earlier.get()]).toEqual([100, 1200]);
    await store.loadEarlier(1200);
    expect(texts(store)).toEqual(messages.map(({ text }) => text));
    await store.deleteMessage('m5');
    await store.send('More');
    expect(server.adapter.turns.at(-1).instructions).toContain('Secret brief for Bo.');
    expect(server.adapter.turns.at(-1).messages[0].text).toBe('Line 0');
    expect(store.$messages.get()).toHaveLength(1301);
    expect(JSON.parse(await store.export('json')).messages).toHaveLength(1302);
  });

  it('really removes what is cleared or deleted', async () => {
    const raw = rawClient(server);
    const store = await connect(server, raw.conversation);
    await store.send('Forget this');
    store.clear();
    await eventually(async () => expect(await raw.messages()).toEqual([]));
    await store.send('And this');
    await raw.post('remove', {});
    await eventually(() => expect(texts(store)).toEqual([]));
    expect(await raw.messages()).toEqual([]);
    await store.send('Afresh');
    expect(outline(store)).toEqual(['Afresh', 'ada']);
  });
});
