import { describe, expect, it } from 'vitest';
import { createConversationStore, registerChatMode } from '../../src/entries/store.js';
import { texts } from '../support/conversation.js';

/** Everything that must not be published holds the word SECRET. */
async function discussion() {
  const script = [
    [{ type: 'text', text: 'SECRET first version' }],
    [
      { type: 'reasoning', text: 'SECRET thought' },
      { type: 'tool', id: 'call', name: 'SECRET_tool', state: 'done', input: { q: 'SECRET' }, output: 'SECRET' },
      { type: 'text', text: 'Yes.' },
      { type: 'source', url: 'https://example.org/', title: 'Prices' },
      { type: 'data', name: 'chart', data: { total: 3 } },
      { type: 'usage', inputTokens: 7771, outputTokens: 7772, cost: 0.7773 },
    ],
    [{ type: 'text', text: 'SECRET answer to a whisper' }],
    [{ type: 'text', text: 'SECRET deleted' }],
    [{ type: 'text', text: 'Half' }, new Error('SECRET failure')],
  ];
  const respond = async function* () {
    for (const event of script.shift()) {
      if (event instanceof Error) throw event;
      yield event;
    }
  };
  const agents = [{ name: 'Ada', instructions: 'SECRET role', endpoint: 'https://SECRET.test' }, { name: 'Bo' }];
  const store = createConversationStore({ agents, instructions: 'SECRET rules', adapter: { respond } });
  const last = () => store.$messages.get().at(-1).id;
  await store.send('Ship it?');
  await store.regenerate(last());
  await store.annotate(last(), { rating: 'down', ratingComment: 'SECRET comment' });
  await store.send('SECRET whisper', { to: ['bo'] });
  await store.nextTurn();
  await store.deleteMessage(last());
  await store.nextTurn();
  store.setDraft('SECRET draft');
  return store;
}

describe('a public export', () => {
  it.each(['json', 'markdown'])('holds nothing private, as %s', async (format) => {
    const store = await discussion();
    expect(await store.export(format)).toContain('SECRET comment');
    const published = await store.export(format, { public: true });
    expect(published).not.toMatch(/secret|: (0\.)?777[123]/i);
    expect(published).toContain('https://example.org/');
  });

  it('has no field for tokens or costs', async () => {
    expect(await (await discussion()).export('json', { public: true })).not.toMatch(/usage|tokens|cost/i);
  });

  it('is named after the first message that it holds, unless someone chose a title', async () => {
    const store = createConversationStore({ messages: [{ role: 'user', text: 'Hello' }] });
    const file = JSON.parse(await store.export('json'));
    const titleAfter = async (fields) => {
      await store.import(JSON.stringify({ ...file, ...fields }));
      return JSON.parse(await store.export('json', { public: true })).title;
    };
    expect(await titleAfter({ title: 'Another version' })).toBe('Hello');
    expect(await titleAfter({ title: 'Chosen', renamed: true })).toBe('Chosen');
  });

  it('opens as one unbroken branch, with its sources and data parts', async () => {
    const reader = createConversationStore();
    await reader.import(await (await discussion()).export('json', { public: true }));
    expect(texts(reader)).toEqual(['Ship it?', 'Yes.', 'Half']);
    expect(reader.$messages.get()[1].parts.map(({ type }) => type)).toEqual(['text', 'source', 'data']);
    expect(reader.$messages.get().filter(({ versions }) => versions)).toEqual([]);
  });

  it('opens on a page that lacks the mode in which it was held', async () => {
    const unregister = registerChatMode({
      name: 'own',
      handleConversationProgression: () => ({ toEnable: [], toDisable: [] }),
    });
    const store = createConversationStore({ mode: 'own', messages: [{ role: 'user', text: 'Hi' }] });
    const json = await store.export('json', { public: true });
    unregister();
    const reader = createConversationStore();
    await reader.import(json);
    expect(texts(reader)).toEqual(['Hi']);
  });
});
