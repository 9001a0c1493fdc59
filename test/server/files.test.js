import { randomBytes, randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { eventually } from '../support/waiting.js';
import { connect, DATABASES, rawClient, useServer } from './support.js';

const dataUrl = (bytes, type = 'image/png') => `data:${type};base64,${randomBytes(bytes).toString('base64')}`;
const photo = (bytes = 600_000) => ({
  type: 'file',
  name: 'photo.png',
  mediaType: 'image/png',
  url: dataUrl(bytes),
  preview: dataUrl(9000, 'image/jpeg'),
});
const notes = { type: 'file', name: 'notes.txt', mediaType: 'text/plain', content: '\ufeffGrüße 😀\r\n'.repeat(5000) };
const filesOf = (store) =>
  store.$messages.get().flatMap(({ parts = [] }) => parts.filter(({ type }) => type === 'file'));

describe.each(DATABASES)('files in %s', (database) => {
  const server = useServer({ database, allowRewriting: true, limits: { fileBytes: 8_000_000 } });
  const sentFiles = () => server.adapter.turns.at(-1).messages.flatMap(({ files = [] }) => files);
  const statusOf = async (client, { id }) => {
    const response = await client.get('file', { id });
    await response.arrayBuffer();
    return response.status;
  };

  it('reach the model and other people whole, and are no part of the thread', async () => {
    const id = randomUUID();
    const files = [photo(7_000_000), notes];
    await (await connect(server, id)).send('Look', { files });
    expect(sentFiles().map(({ url, content }) => url ?? content)).toEqual([files[0].url, notes.content]);

    const other = await connect(server, id);
    expect(other.wire().length).toBeLessThan(10_000);
    expect(await Promise.all(filesOf(other).map((file) => other.loadFile(file)))).toEqual(files);
    expect((await other.loadFile(filesOf(other)[0], { preview: true })).url).toBe(files[0].preview);
  });

  it('are served as downloads that cannot run', async () => {
    const raw = rawClient(server);
    const { id } = await (await raw.upload('<script>alert(1)</script>')).json();
    const response = await raw.get('file', { id });
    expect(await response.text()).toBe('<script>alert(1)</script>');
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': 'attachment',
      'content-security-policy': "default-src 'none'; sandbox",
      'x-content-type-options': 'nosniff',
    });
  });

  it('are only for those who may read their message, waiting or posted', async () => {
    const hand = server.answerByHand();
    const id = randomUUID();
    const [ann, bob] = [await connect(server, id), rawClient(server, id)];
    const sending = [ann.send('For all', { files: [photo()] }), ann.send('Psst', { files: [photo()], to: ['bo'] })];
    await eventually(() => expect(ann.$waiting.get()[0]?.files[0].stored).toBeDefined());
    const [open, secret] = [filesOf(ann)[0], ann.$waiting.get()[0].files[0]];
    const expectReach = async () => {
      expect([await statusOf(bob, open.stored), await statusOf(bob, secret.stored)]).toEqual([200, 404]);
      expect(await statusOf(bob, secret.stored.preview)).toBe(404);
      expect(await statusOf(rawClient(server, undefined, bob.identity), open.stored)).toBe(404);
      const taken = await bob.change({ type: 'send', post: { text: 'Mine now', files: [secret] } });
      expect((await taken.json()).problem.code).toBe('file-not-uploaded');
      expect((await ann.loadFile(secret)).url).toMatch(/^data:image\/png/);
    };
    await expectReach();
    await hand.finish('One');
    await eventually(() => expect(filesOf(ann)).toHaveLength(2));
    await hand.finish('Two');
    await Promise.all(sending);
    await expectReach();
  });

  it('outlast an edit, and are out of reach with their message', async () => {
    const [first, second] = [await connect(server, 'first'), await connect(server, 'second')];
    const files = [photo()];
    await first.send('One', { files });
    await first.editMessage(first.$messages.get()[0].id, 'One, edited');
    expect(sentFiles()[0].url).toBe(files[0].url);
    await second.send('Two', { files });

    const [file] = filesOf(second);
    await second.deleteMessage(second.$messages.get()[0].id);
    await expect(second.loadFile(file)).rejects.toMatchObject({ problem: { code: 'server-no-such-file' } });
    expect(await first.loadFile(file)).toEqual(files[0]);
  });

  it('go and come back with a deleted conversation', async () => {
    const raw = rawClient(server);
    await raw.change({ type: 'send', post: { text: 'Inline', files: [photo()] } });
    const [{ parts }] = await raw.messages();
    await raw.post('remove', { undoable: true });
    expect(await statusOf(raw, parts[0].stored)).toBe(404);
    await raw.post('restore', {});
    expect(await statusOf(raw, parts[0].stored)).toBe(200);
  });

  it('are whole in an export, which can be imported although it is larger than a request', async () => {
    const [source, target] = [await connect(server, 'source'), await connect(server, 'target')];
    const files = [photo(6_000_000), notes];
    await source.send('Look', { files });
    const json = await source.export('json');
    expect(JSON.parse(json).messages[0].parts.slice(0, 2)).toEqual(files);
    await target.import(json);
    await target.send('Again');
    expect(sentFiles()[0].url).toBe(files[0].url);
  });

  it('are uploaded once, however often their message has to be posted', async () => {
    const posts = [];
    function failingTwice(url, init) {
      if (init.method === 'POST') posts.push(new URL(url).pathname.split('/').pop());
      const fails = url.includes('/changes') && posts.filter((path) => path === 'changes').length <= 2;
      return fails ? Promise.reject(new TypeError('fetch failed')) : fetch(url, init);
    }
    await (await connect(server, 'patient', { fetch: failingTwice })).send('Look', { files: [notes] });
    expect(posts).toEqual(['file', 'changes', 'changes', 'changes']);
    expect(sentFiles()).toEqual([notes]);
  });

  it("go back whole to their writer's composer when someone else cancels their message", async () => {
    const hand = server.answerByHand();
    const id = randomUUID();
    const [ann, bob] = [await connect(server, id), await connect(server, id)];
    const files = [photo()];
    const sending = [ann.send('First'), ann.send('Waiting', { files })];
    await eventually(() => expect(bob.$waiting.get()).toHaveLength(1));
    bob.cancelWaiting(bob.$waiting.get()[0].id);
    await eventually(() => expect(ann.$settings.get().draftFiles).toEqual(files));
    await hand.finish('Done');
    await Promise.all(sending);
  });

  it('that a model makes are kept apart too', async () => {
    const { preview, ...made } = photo();
    server.answerWith(() => [made]);
    const store = await connect(server, 'made');
    await store.send('Draw');
    expect(store.wire().length).toBeLessThan(30_000);
    expect(await store.loadFile(filesOf(store)[0])).toEqual(made);
  });

  it('count for the history budget by their true size, whatever a client says', async () => {
    const raw = rawClient(server);
    const { id } = await (await raw.upload('word '.repeat(4000))).json();
    const stored = { id, bytes: 1, textSize: { tokens: 1, words: 1 } };
    await raw.change({ type: 'send', post: { text: '', files: [{ ...notes, content: undefined, stored }] } });
    expect((await raw.messages())[0].parts[0].stored).toEqual({
      id,
      bytes: 20_000,
      textSize: { tokens: 5000, words: 4000 },
    });
  });

  it('are refused by name when too large or damaged', async () => {
    const raw = rawClient(server);
    const store = await connect(server, raw.conversation);
    expect(store.refusesFile(photo(8_000_001))).toBe('photo.png is too large. This server takes files of up to 8 MB.');
    expect(store.refusesFile(photo(8_000_000))).toBeUndefined();
    expect((await raw.upload(randomBytes(8_000_001))).status).toBe(413);
    const files = [{ ...photo(), url: `data:image/png;base64,${'!'.repeat(5000)}` }];
    expect((await (await raw.change({ type: 'send', post: { text: '', files } })).json()).error).toMatch(
      /photo.png is damaged/,
    );
    await expect(store.send('Look', { files })).rejects.toThrow(/photo.png is damaged/);
    expect(await raw.messages()).toEqual([]);
  });
});
