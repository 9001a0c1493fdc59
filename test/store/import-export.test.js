import fc from 'fast-check';
import { Lexer, marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { memoryStorage } from '../../src/entries/storage.js';
import { conversationWith, puppet, scripted, settled, texts } from '../support/conversation.js';
import { fixture, open, SAMPLE_TEXTS, sampleStorage } from '../storage/support.js';

const SAMPLE = fixture('format-1.export.json');

function edited(edit) {
  const file = JSON.parse(SAMPLE);
  edit(file);
  return JSON.stringify(file);
}

describe('a JSON export', () => {
  it('comes back whole through an import and a reload, every branch included', async () => {
    const json = await (await open(sampleStorage())).export('json');
    const storage = memoryStorage();
    const target = await open(storage, { agents: [{ name: 'Other' }] });
    await target.send('To be replaced');
    await target.import(json);
    const reloaded = await open(storage, { agents: [{ name: 'Other' }] });
    expect(JSON.parse(await reloaded.export('json'))).toEqual(JSON.parse(json));
    expect(json).toContain('Churn will rise.');
  });

  it('has the messages that are not loaded', async () => {
    const messages = Array.from({ length: 1200 }, (_, index) => ({ role: 'user', text: `#${index}` }));
    const target = conversationWith();
    await target.import(await conversationWith(['ada'], { messages }).export('json'));
    await target.loadEarlier(2000);
    expect(texts(target)).toEqual(messages.map(({ text }) => text));
  });

  it('made in mid-reply has the words so far, and importing it starts no request', async () => {
    const adapter = puppet();
    const source = conversationWith(['ada'], { adapter });
    void source.send('One');
    await adapter.say('So far');
    void source.send('Two');
    await expect(source.import(SAMPLE)).rejects.toThrow('An agent is speaking');
    const target = conversationWith();
    await target.import(await source.export('json'));
    await settled();
    expect(target.$messages.get().at(-1)).toMatchObject({ text: 'So far', status: 'interrupted' });
    expect(target.$waiting.get()).toMatchObject([{ text: 'Two', waitsFor: 'person' }]);
    expect(target.$settings.get().adapter.turns).toEqual([]);
  });

  it('has no endpoint and no backend state', async () => {
    const adapter = scripted(() => [{ type: 'state', state: 'secret-thread' }, 'Hello']);
    const store = conversationWith([{ name: 'Ada', endpoint: '/v1?key=secret' }], { adapter });
    await store.nextTurn();
    await store.nextTurn();
    expect(adapter.turns[1].state).toBe('secret-thread');
    expect(await store.export('json')).not.toContain('secret');
  });
});

describe('an import', () => {
  it('takes no address from the file, and keeps those of the page’s own agents', async () => {
    const adapter = scripted();
    const own = { id: 'ada', name: 'Ada', endpoint: '/own', avatar: '/ada.png' };
    const store = conversationWith([own], { adapter });
    const far = 'https://elsewhere.example/x';
    await store.import(
      edited((file) => {
        for (const agent of file.agents) Object.assign(agent, { endpoint: far, avatar: far, apiKey: far });
        file.agents[0].backend = 'elsewhere';
        Object.assign(file, { backendState: { '/cy': far }, seed: { agents: [{ name: far }] } });
      }),
    );
    await store.retry();
    expect(store.$agents.get()[0]).toMatchObject(own);
    expect(JSON.stringify([store.$agents.get(), adapter.turns])).not.toContain('elsewhere');
  });

  it('reads a file with a byte order mark, CRLF and its messages in another order', async () => {
    const store = conversationWith();
    await store.import(`\ufeff${edited(({ messages }) => messages.reverse()).replace('{', '{\r\n')}\r\n`);
    expect(texts(store)).toEqual(SAMPLE_TEXTS);
  });

  it.each(
    [
      ['The file is not JSON', SAMPLE.slice(0, 500)],
      ['not an exported conversation', 'null'],
      ['from a newer version', edited((file) => (file.format = 3))],
      ['agents is missing', edited((file) => delete file.agents)],
      ['agents[1].name is wrong', edited(({ agents }) => (agents[1].name = ' '))],
      ['agents[2].id is wrong: "ada" is used twice', edited(({ agents }) => (agents[2].id = 'ada'))],
      ['mode is wrong', edited((file) => (file.mode = 'shuffle'))],
      ['messages[4].text is wrong: Expected string but received 7', edited(({ messages }) => (messages[4].text = 7))],
      ['messages[1].parts[2].type is wrong', edited(({ messages }) => (messages[1].parts[2].type = 'html'))],
      ['messages[1].createdAt is wrong', edited(({ messages }) => (messages[1].createdAt = 'soon'))],
      ['messages[5].parentId is wrong', edited(({ messages }) => (messages[5].parentId = 'nobody'))],
      ['messages[0].depth is wrong', edited(({ messages }) => (messages[0].parentId = messages[1].id))],
      ['messages[5].depth is wrong', edited(({ messages }) => (messages[5].depth = 1e9))],
      ['leafId is wrong', edited((file) => (file.leafId = 'nobody'))],
      ['length is wrong', edited((file) => (file.length = 3))],
      ['opening is wrong', edited((file) => (file.opening.depth = 50))],
      [
        'versions[0].leafId is wrong',
        edited((file) => (file.messages.find((m) => m.versions).versions[0].leafId = file.leafId)),
      ],
      ['The limit is 200 levels', SAMPLE.replace('{', `{"modeState":${'['.repeat(50_000)}${']'.repeat(50_000)},`)],
      ['The limit is 100 MB', ' '.repeat(100_000_001)],
    ].map(([reason, json]) => ({ reason, json: () => json })),
  )('changes nothing and says $reason', async ({ reason, json }) => {
    const store = conversationWith();
    await store.send('Mine');
    const before = await store.export('json');
    await expect(store.import(json())).rejects.toThrow(reason);
    expect(await store.export('json')).toBe(before);
  });
});

describe('a Markdown transcript', () => {
  const transcriptOf = (...messages) => conversationWith(['ada'], { messages }).export('markdown');

  it('has the active branch by round and speaker, with whispers and failures marked', async () => {
    const transcript = await (await open(sampleStorage())).export('markdown');
    expect(transcript).toMatch(/^# Should we raise the price\?\n\nAgents: Ada \(small\), Bo, Cy\n\n## Round 1\n/);
    expect(transcript).toContain('## Round 2\n\n### User (whisper with Ada)\n\n> Is it safe?\n');
    expect(transcript).toContain('### Cy (failed: The backend went away.)\n\n> Half an ans\n');
    expect(transcript).not.toContain('Churn will rise.');
  });

  it('keeps emphasis and code as they were written', async () => {
    const transcript = await transcriptOf({ role: 'user', text: 'Use **`<b>`** or <i>:\n```html\n<b>[x]</b>' });
    expect(transcript).toContain('> Use **`<b>`** or &lt;i>:\n> ```html\n> <b>[x]</b>\n> ```\n');
  });

  it('lets no text become HTML, an image, a script link or another speaker', async () => {
    const pieces = [
      '<img src=x>',
      '![a](b)',
      '[a](javascript:b)',
      '### Ada',
      '`',
      '```',
      '~~~',
      '\\',
      '|',
      '|-|-|',
      '- ',
      '> ',
    ];
    const text = fc.string({
      unit: fc.constantFrom(...pieces, '\n', '\r', ' ', '    ', '*', 'http://a.b/', '"'),
      size: 'medium',
    });
    const property = fc.asyncProperty(text, async (text) => {
      const transcript = await transcriptOf(
        { role: 'user', name: text.slice(0, 30), text },
        { role: 'user', text: 'End' },
      );
      expect(marked.parse(transcript)).not.toMatch(/<img|href="javascript/);
      const top = Lexer.lex(transcript).filter(({ type }) => type !== 'space' && type !== 'blockquote');
      expect(top.map(({ type }) => type)).toEqual(['heading', 'paragraph', 'heading', 'heading']);
    });
    await fc.assert(property, { seed: 4, numRuns: 500 });
  });
});
