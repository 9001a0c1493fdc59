import { randomUUID } from 'node:crypto';
import { request } from 'node:http';
import { describe, expect, it } from 'vitest';
import { outline, replies, texts } from '../support/conversation.js';
import { eventually } from '../support/waiting.js';
import { connect, liveText, notice, rawClient, useServer } from './support.js';

const toolFailure = new Error('No answer from postgres://shop:sk-456@orders.internal');
const lookUp = {
  name: 'look-up',
  description: 'Finds an order.',
  parameters: {},
  needsApproval: false,
  run: () => Promise.reject(toolFailure),
};
const server = useServer({ origins: ['https://Shop.example/'], tools: [lookUp] });

/** `fetch` does not let a script set Host. The request still goes to our own server. */
function statusWith(headers, path = '/roundtable/conversations') {
  return new Promise((resolve, reject) => {
    const answered = (response) => resolve(response.resume().statusCode);
    request(new URL(path, server.url), { headers }, answered).on('error', reject).end();
  });
}

async function refusalOf(answering) {
  const response = await answering;
  return `${response.status} ${(await response.json()).error}`;
}

describe('who gets in, with no hook and no token', () => {
  it('answers only under a loopback name, and not through a proxy', async () => {
    expect(await statusWith({ host: 'localhost:8787' })).toBe(200);
    expect(await statusWith({ host: 'rebound.example' })).toBe(403);
    expect(await statusWith({ host: 'rebound.example' }, '/')).toBe(403);
    expect(await statusWith({ host: 'localhost.rebound.example' })).toBe(403);
    expect(await statusWith({ 'x-forwarded-for': '127.0.0.1, 203.0.113.9' })).toBe(403);
  });

  it("refuses another site's page, unless the config names its origin", async () => {
    expect(await statusWith({ origin: new URL(server.url).origin })).toBe(200);
    for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:1'])
      expect(await statusWith({ origin })).toBe(403);
    expect(await statusWith({ 'sec-fetch-site': 'cross-site' })).toBe(403);
    const headers = { origin: 'https://shop.example', 'access-control-request-headers': 'content-type' };
    const preflight = await fetch(`${server.endpoint}/changes`, { method: 'OPTIONS', headers });
    expect(preflight.headers.get('access-control-allow-origin')).toBe('https://shop.example');
    const form = await fetch(`${server.endpoint}/changes?conversation=a`, { method: 'POST', body: '{"changes":[]}' });
    expect(form.status).toBe(415);
  });

  it('gives each visitor their own conversation under a plain id, and lists only their own', async () => {
    const [first, second] = [rawClient(server, 'support'), rawClient(server, 'support')];
    await (await connect(server, 'support', { headers: first.identity })).send('My order number');
    expect(texts(await connect(server, 'support'))).toEqual([]);
    expect(texts(await connect(server, ' support ', { headers: first.identity }))).toHaveLength(2);
    expect(await second.messages()).toEqual([]);
    expect(await (await first.get('conversations')).json()).toMatchObject([
      { id: 'support', title: 'My order number', length: 2 },
    ]);
    expect(await (await second.get('conversations')).json()).toEqual([]);
  });

  it('knows a visitor again by an HttpOnly cookie', async () => {
    const cookie = (await fetch(`${server.endpoint}/conversations`)).headers.get('set-cookie');
    expect(cookie).toMatch(/HttpOnly; SameSite=Lax/);
    const headers = { cookie: `theme=dark; ${cookie.split(';')[0]}` };
    await (await connect(server, 'mine', { headers })).send('Remember me');
    expect(texts(await connect(server, 'mine', { headers }))[0]).toBe('Remember me');
  });

  it('shares a UUID in any letter case', async () => {
    const store = await connect(server, randomUUID());
    await store.send('Hello');
    expect(texts(await connect(server, store.id.toUpperCase()))).toEqual(texts(store));
  });
});

describe('what a client cannot do', () => {
  it.each(['start', 'finish', 'progress', 'seed', 'open', 'spend', 'speaker', 'abandon', 'backend-state', 'end-job'])(
    'cannot make the change "%s"',
    async (type) => expect(await refusalOf(rawClient(server).change({ type }))).toMatch(/^400 .*changes\[0\].type/),
  );

  it('cannot set an endpoint, a backend, another model or an address that others would fetch', async () => {
    const raw = rawClient(server);
    const wrong = [
      [{ endpoint: 'https://elsewhere.example' }, /endpoint/],
      [{ backend: 'anthropic' }, /backend/],
      [{ model: 'gigantic' }, /does not offer the model/],
      [{ avatar: '//elsewhere.example/a' }, /avatar/],
      [{ color: 'url(//elsewhere.example)' }, /color/],
      [{ color: '\nurl(//elsewhere.example)' }, /color/],
    ];
    for (const [fields, reason] of wrong) {
      const agent = { id: 'cy', name: 'Cy', ...fields };
      expect(await refusalOf(raw.change({ type: 'add-agent', agent }))).toMatch(reason);
      expect(await refusalOf(raw.change({ type: 'update-agent', agentId: 'ada', profile: fields }))).toMatch(reason);
    }
    const files = [{ type: 'file', name: 'a.png', mediaType: 'image/png', url: 'https://elsewhere.example/a.png' }];
    expect(await refusalOf(raw.change({ type: 'send', post: { text: 'Look', files } }))).toMatch(/data: URL/);
  });

  it("cannot forge an agent's reply or a cost: not by editing, importing or taking its id", async () => {
    const store = await connect(server, randomUUID());
    await store.send('Hello');
    const [reply] = replies(store);
    await expect(store.editMessage(reply.id, 'I promise a refund.')).rejects.toThrow(/does not let you/);
    await expect(store.import(await store.export('json'))).rejects.toThrow(/does not let you/);
    const raw = rawClient(server, store.id);
    expect(await refusalOf(raw.change({ id: reply.id, type: 'send', post: { text: 'Mine' } }))).toMatch(/is taken/);
    await raw.change({ type: 'send', post: { text: 'Hi', role: 'agent', agentId: 'ada', usage: { cost: 9 } } });
    const messages = await raw.messages();
    expect(messages[1]).toMatchObject({ id: reply.id, text: reply.text });
    expect(messages[2]).toMatchObject({ role: 'user', text: 'Hi' });
    expect(messages[2].usage).toBeUndefined();
  });

  it("cannot write under another person's name or an agent's", async () => {
    const ann = await connect(server, randomUUID(), { userName: 'Ann' });
    await ann.send('I am Ann');
    for (const userName of [' ANN\u200b', 'Ada']) await (await connect(server, ann.id, { userName })).send('So am I');
    const raw = rawClient(server, ann.id);
    const [first] = ann.$messages.get();
    await raw.change({ type: 'send', post: { text: 'Me too', name: 'Ann', personId: first.personId } });
    expect(await refusalOf(raw.change({ type: 'edit', messageId: first.id, text: 'Forged' }))).toMatch(
      /Only its author/,
    );
    const people = (await raw.messages()).filter(({ role }) => role === 'user');
    expect(people.map(({ name }) => name)).toEqual(['Ann', 'ANN 2', 'Ada 2', 'User']);
    expect(new Set(people.map(({ personId }) => personId)).size).toBe(4);
  });

  it("cannot tell the length or cost of another person's whisper from the totals, which are whole for its author", async () => {
    server.answerWith(({ messages }) => [
      messages.at(-1).text.repeat(2),
      { type: 'usage', inputTokens: 7, outputTokens: messages.at(-1).text.length, cost: 0.5 },
    ]);
    const ann = await connect(server, randomUUID());
    const ben = await connect(server, ann.id);
    await ben.send('Open');
    const before = ben.$stats.get();
    await ann.send('x'.repeat(4321), { to: ['ada'] });
    await ann.send('y', { to: ['bo'] });
    ann.rename('Done');
    await eventually(() => expect(ben.$title.get()).toBe('Done'));
    expect(ben.$stats.get()).toEqual(before);
    expect(ben.wire()).not.toMatch(/[:,](4321|4325|4326|8642|8650)[,}]/);
    expect(ann.$usage.get()).toEqual({ inputTokens: 21, outputTokens: 4326, cost: 1.5 });
    expect(ann.$stats.get().agents).toMatchObject({
      ada: { turns: 2, characters: 8650 },
      bo: { turns: 1, characters: 2 },
    });
    expect(ann.$stats.get().rounds.reduce((sum, { usage }) => sum + usage.cost, 0)).toBe(1.5);
    expect(replies(ann)[1].usage).toEqual({ inputTokens: 7, outputTokens: 4321, cost: 0.5 });
    ann.clear();
    await eventually(() => expect([ann.$save.get(), ann.$usage.get().outputTokens]).toEqual(['saved', 0]));
  });

  it("cannot read another person's whisper: waiting, streaming, stored, retried, regenerated or exported", async () => {
    const hand = server.answerByHand();
    const ann = await connect(server, randomUUID());
    const ben = await connect(server, ann.id);
    void ben.send('In the open');
    await hand.say('Public ');
    const whispering = ann.send('hush-question', { to: ['bo'] });
    await eventually(() => expect(ann.wire()).toMatch(/"waiting":\[\{/));
    await hand.finish('answer');
    await hand.say('hush-one');
    await eventually(() => expect(liveText(ann)).toBe('hush-one'));
    const latecomer = await connect(server, ann.id);
    await hand.fail();
    await whispering;
    await Promise.all([ann.retry(), hand.finish('hush-two')]);
    await Promise.all([ann.regenerate(replies(ann)[1].id), hand.finish('hush-three')]);
    await Promise.all([ann.editMessage(ann.$messages.get()[2].id, 'hush-edited'), hand.finish('hush-four')]);
    expect(texts(ann).slice(2)).toEqual(['hush-edited', 'hush-four']);

    const raw = rawClient(server, ann.id);
    for (const { id } of ann.$messages.get().slice(2)) {
      expect(await refusalOf(raw.change({ type: 'regenerate', messageId: id }))).toMatch(/someone else's whisper/);
    }
    await ann.deleteMessage(ann.$messages.get()[2].id);
    expect(texts(ann).slice(2)).toEqual(['', 'hush-four']);
    await Promise.all([ben.send('After'), hand.finish('Later')]);
    expect(texts(ben)).toEqual(['In the open', 'Public answer', 'After', 'Later']);
    const seen = [await ben.export('json'), ben.wire(), latecomer.wire(), JSON.stringify(await raw.messages())];
    expect(seen.join()).not.toContain('hush');
    expect(ann.wire()).toContain('hush-one');
  });

  it("cannot send or cancel another person's waiting whisper", async () => {
    const hand = server.answerByHand();
    const ann = await connect(server, randomUUID());
    void ann.send('In the open');
    await hand.say('Public ');
    void ann.send('hush', { to: ['bo'] });
    await eventually(() => expect(ann.wire()).toMatch(/"waiting":\[\{/));
    const [{ id: waitingId }] = ann.$waiting.get();
    for (const type of ['send-waiting', 'cancel-waiting']) {
      expect(await refusalOf(rawClient(server, ann.id).change({ type, waitingId }))).toMatch(/someone else's whisper/);
    }
    ann.cancelWaiting(waitingId);
    await eventually(() => expect(ann.wire()).toMatch(/"waiting":\[\{.*"waiting":\[\]/s));
    await hand.finish('answer');
    await eventually(() => expect(texts(ann)).toEqual(['In the open', 'Public answer']));
  });

  it("cannot learn from a run's stop phrase what the answer to a whisper says", async () => {
    const hand = server.answerByHand();
    const ann = await connect(server, randomUUID());
    const ben = await connect(server, ann.id);
    void ann.send('Is it a boy?', { to: ['bo'] });
    await hand.say('It is a ');
    const running = ben.run({ turns: 1, stopPhrase: 'girl' });
    await eventually(() => expect(ann.$run.get()?.status).toBe('running'));
    await hand.finish('girl.');
    expect(await running).toEqual({ reason: 'turns' });
  });

  it("is told that a tool failed, while the tool's own words go to the log", async () => {
    const call = { type: 'tool', id: 'c1', name: 'look-up', state: 'running', input: {} };
    server.answerWith(({ steps }) => (steps.length === 0 ? call : `I heard: ${steps[0][0].error}`));
    const store = await connect(server, randomUUID());
    await store.send('Where is my order?');
    expect(replies(store)[0].parts[0]).toMatchObject({ state: 'failed', error: expect.stringMatching(/log/) });
    expect(store.wire()).not.toMatch(/sk-456|internal/);
    expect(server.errors).toContain(toolFailure);
  });

  it("cannot read the config's instructions, nor erase them by saving an agent's form", async () => {
    const store = await connect(server, randomUUID());
    store.updateAgent('ada', { name: 'Adele', instructions: '', model: '' });
    store.addAgent({ name: 'Cy', instructions: 'My own words.' });
    await store.send('Hello');
    await store.briefingOf(replies(store)[0].id);
    expect(server.adapter.turns[0].instructions).toMatch(/Secret brief for Ada[^]*You are Adele/);
    expect(store.$agents.get().map(({ instructions }) => instructions)).toEqual(['', '', 'My own words.']);
    expect(store.wire() + JSON.stringify(await rawClient(server, store.id).messages())).not.toContain('Secret brief');
  });

  it("is told that a turn failed, while the backend's own words go to the log", async () => {
    const upstream = Object.assign(new Error('Bad key sk-123 at http://models.internal'), { status: 401 });
    server.answerWith(() => upstream);
    const store = await connect(server, randomUUID());
    await store.send('Hello');
    expect(replies(store)[0]).toMatchObject({
      status: 'error',
      error: expect.stringMatching(/refused the request \(401\)/),
    });
    expect(store.wire()).not.toMatch(/sk-123|internal/);
    expect(server.errors).toContain(upstream);
  });
});

describe('bad input', () => {
  it('names what is wrong, and changes nothing', async () => {
    const raw = rawClient(server);
    expect(await refusalOf(raw.post('changes', '{"changes": ['))).toBe('400 The body is not JSON.');
    expect(await refusalOf(raw.post('changes', '['.repeat(1e5) + ']'.repeat(1e5)))).toMatch(/^400/);
    expect(await refusalOf(raw.change({ type: 'send', post: { text: 7 } }))).toMatch(
      /"changes\[0\].post.text" must be text/,
    );
    expect(await refusalOf(raw.change({ type: 'set-mode', mode: 'shuffle' }))).toMatch(/^422 Unknown chat mode/);
    expect(await refusalOf(raw.change({ type: 'send', post: { text: 'Psst', to: ['nobody'] } }))).toMatch(
      /"nobody" has been removed, or was never here/,
    );
    expect(await refusalOf(raw.change({ type: 'start-run', caps: { turns: -1 } }))).toMatch(/above 0/);
    expect(await refusalOf(raw.change({ type: 'delete', messageId: 'none' }))).toMatch(/no message/);
    expect(await refusalOf(raw.get('messages', { from: 0, to: 1e9 }))).toMatch(/at most 1000 apart/);
    for (const id of ['', 'a\u0000b', 'x'.repeat(201)]) {
      expect(await refusalOf(rawClient(server, id).get('events'))).toMatch(/^400 "conversation"/);
    }
    expect(outline(await connect(server, raw.conversation))).toEqual([]);
  });

  it('tells a page whose endpoint has the wrong path', async () => {
    const store = await connect({ endpoint: `${server.url}elsewhere/` }, 'a');
    expect(notice(store, 'fault')).toMatch(/endpoint of this server is \/roundtable/);
    await expect(store.send('Hello')).rejects.toThrow(/endpoint/);
  });
});
