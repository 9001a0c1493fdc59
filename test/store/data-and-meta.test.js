import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { annotated, metaFor } from '../../src/core/meta.js';
import { memoryStorage } from '../../src/storage/memory.js';
import { registerPartKinds } from '../../src/store/index.js';
import { conversationWith, puppet, replies, scripted, settled } from '../support/conversation.js';

const chart = (total, fields) => ({ type: 'data', name: 'chart', data: { total, raw: 'rows' }, ...fields });

async function replyWith(events) {
  const adapter = scripted((_, count) => (count === 1 ? events : 'Noted'));
  const store = conversationWith(undefined, { adapter });
  await store.send('Go');
  return { adapter, store, reply: replies(store)[0] };
}

describe('a data part', () => {
  it('gives agents and exports its text, also once its extension is gone', async () => {
    const unregister = registerPartKinds({ chart: { toText: ({ total }) => `Sales: ${total}` } });
    const { adapter, store } = await replyWith([chart(7)]);
    unregister();
    await store.nextTurn();
    expect(adapter.turns[1].messages.at(-1).text).toBe('Sales: 7');
    expect(JSON.stringify(adapter.turns[1])).not.toContain('rows');
    expect(await store.export('markdown')).toContain('Sales: 7');
  });

  it('is replaced in its place by a later one with the same id', async () => {
    const { reply } = await replyWith([chart(1, { id: 'a' }), 'Text', chart(2), chart(3), chart(4, { id: 'a' })]);
    expect(reply.parts.map(({ data, text }) => data?.total ?? text)).toEqual([4, 'Text', 2, 3]);
  });

  it('that no extension knows is kept through an export and an import', async () => {
    const { store } = await replyWith(['Text', chart(7)]);
    const other = conversationWith();
    await other.import(await store.export('json'));
    expect(replies(other)[0].parts[1]).toEqual(chart(7));
  });

  it('does not fail the reply when its extension throws', async () => {
    const reported = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => reported.mockRestore());
    onTestFinished(registerPartKinds({ chart: { toText: (data) => data.no.such } }));
    const { reply } = await replyWith([chart(7)]);
    expect([reply.status, reply.parts, reported.mock.calls.length]).toEqual(['complete', [chart(7)], 1]);
  });
});

describe('meta', () => {
  it('is merged, stored and exported, and reaches no model', async () => {
    const [adapter, storage] = [scripted(), memoryStorage()];
    const first = conversationWith(['ada'], { adapter, storage });
    await first.send('Go');
    const { id } = replies(first)[0];
    await first.annotate(id, { rating: 'up', note: { marker: 'plum' } });
    await first.annotate(id, { rating: null, seen: false });
    await first.destroy();

    const store = conversationWith(['ada'], { adapter, storage });
    await store.nextTurn();
    await store.import(await store.export('json'));
    expect(replies(store)[0].meta).toEqual({ note: { marker: 'plum' }, seen: false });
    expect(JSON.stringify(adapter.turns)).not.toContain('plum');
    expect(adapter.turns[1].threadId).toBe(adapter.turns[0].threadId);
  });

  it('that is set on a reply in progress outlasts it, and goes when the message is deleted', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter });
    void store.send('Go');
    await settled();
    const { id } = replies(store)[0];
    await store.annotate(id, { note: 'plum' });
    await adapter.finish();
    expect(replies(store)[0]).toMatchObject({ status: 'complete', meta: { note: 'plum' } });
    await store.deleteMessage(id);
    expect(await store.export('json')).not.toContain('plum');
  });

  it('is refused past its limit, for an unknown message, and when it is no object', async () => {
    const { store, reply } = await replyWith('Text');
    await store.annotate(reply.id, { a: 'x'.repeat(9000) });
    await expect(store.annotate(reply.id, { b: 'x'.repeat(9000) })).rejects.toThrow('16000');
    await expect(store.annotate('none', { a: 1 })).rejects.toThrow('"none"');
    await expect(store.annotate(reply.id, 'up')).rejects.toThrow('needs an object');
    expect(Object.keys(replies(store)[0].meta)).toEqual(['a']);
  });

  it('keeps each person’s keys apart, except for the shared ones', () => {
    const by = (personId, meta) => ({ personId, meta, sharedKeys: ['pinned'] });
    const message = [by('ann', { rating: 'up', pinned: true }), by('__proto__', { rating: 'down' })].reduce(
      annotated,
      {},
    );
    expect(['ann', '__proto__', 'constructor'].map((personId) => metaFor(message, personId))).toEqual([
      { rating: 'up', pinned: true },
      { rating: 'down', pinned: true },
      { pinned: true },
    ]);
  });
});

it('a reply that fails for a known cause has its code', async () => {
  const { reply } = await replyWith(' ');
  expect(reply).toMatchObject({ status: 'error', problem: { code: 'reply-empty', values: { name: 'Ada' } } });
});
