import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { eventually } from '../support/waiting.js';
import { connect, rawClient, useServer } from './support.js';

const server = useServer({ sharedMeta: ['pinned'], allowRewriting: true });

async function twoPeople() {
  const id = randomUUID();
  const [ann, bob] = [await connect(server, id, { userName: 'Ann' }), await connect(server, id, { userName: 'Bob' })];
  await ann.send('Hello');
  await eventually(() => expect(bob.$messages.get()[1]?.status).toBe('complete'));
  return { id, ann, bob, replyId: ann.$messages.get()[1].id };
}

const metaOf = (store) => store.$messages.get()[1].meta;

describe('meta on the server', () => {
  it('is private to whoever set it, unless the config shares the key', async () => {
    const { id, ann, bob, replyId } = await twoPeople();
    await ann.annotate(replyId, { note: 'plum', pinned: true });
    await bob.annotate(replyId, { note: 'pear' });
    await eventually(() => expect(metaOf(bob)).toEqual({ note: 'pear', pinned: true }));
    expect(metaOf(ann)).toEqual({ note: 'plum', pinned: true });
    expect(bob.wire() + (await bob.export('json'))).not.toContain('plum');
    expect(metaOf(await connect(server, id))).toEqual({ pinned: true });

    await bob.annotate(replyId, { note: null, pinned: null });
    await eventually(() => expect(metaOf(ann)).toEqual({ note: 'plum' }));
    await ann.send('Again');
    expect(JSON.stringify(server.adapter.turns)).not.toMatch(/plum|pear/);
  });

  it("stays the importer's own in an import", async () => {
    const { id, ann, bob, replyId } = await twoPeople();
    await ann.annotate(replyId, { note: 'plum' });
    await ann.import(await ann.export('json'));
    expect(metaOf(ann)).toEqual({ note: 'plum' });
    expect(JSON.stringify([bob.wire(), await rawClient(server, id).messages()])).not.toContain('plum');
  });

  it("cannot be set in another's name, past its limit, or on another's whisper", async () => {
    const { id, ann, replyId: messageId } = await twoPeople();
    const raw = rawClient(server, id);
    const { personId } = ann.$settings.get();
    await raw.change({ type: 'annotate', messageId, meta: { note: 'forged' }, personId, sharedKeys: ['note'] });
    const tooLarge = await raw.change({ type: 'annotate', messageId, meta: { more: 'x'.repeat(16_000) } });
    expect((await tooLarge.json()).problem).toEqual({ code: 'meta-too-large', values: { limit: 16_000 } });
    await ann.send('Between us', { to: ['ada'] });
    const whisperId = ann.$messages.get()[2].id;
    expect((await raw.change({ type: 'annotate', messageId: whisperId, meta: { pinned: true } })).ok).toBe(false);
    expect(ann.$messages.get().map(({ meta }) => meta)).toEqual(Array(4).fill(undefined));
  });
});

it('tells an agent of all the people in a conversation', async () => {
  const { bob } = await twoPeople();
  await bob.send('And me');
  expect(server.adapter.turns.at(-1).instructions).toMatch(/Ann.*Bob/);
});
