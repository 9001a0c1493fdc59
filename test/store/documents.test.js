import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { memoryStorage } from '../../src/entries/storage.js';
import { createConversationStore } from '../../src/entries/store.js';
import { docxOf, paragraph, pdfOf } from '../support/document-files.js';

const REFUNDS = { name: 'Refunds', text: 'Money comes back within 30 days.', url: 'https://help.test/a?id=1' };
const DELIVERY = { name: 'Delivery', text: 'Parcels reach Norway by boat.' };
const MARGINS = { name: 'Margins', text: 'Money earned on parcels: marzipan.' };

function open(options) {
  const turns = [];
  const adapter = {
    async *respond(turn) {
      turns.push(turn);
      yield { type: 'text', text: 'Yes.' };
    },
  };
  const store = createConversationStore({ agents: [{ name: 'Ada' }], adapter, ...options });
  onTestFinished(() => store.destroy());
  async function ask(text, sending) {
    await store.send(text, sending);
    const sources = (store.$messages.get().at(-1).parts ?? []).filter(({ type }) => type === 'source');
    return { quoted: turns.at(-1).quoted ?? '', sources, titles: sources.map(({ title }) => title) };
  }
  return { store, turns, ask, notices: () => store.$notices.get().map(({ detail }) => detail) };
}

it('a turn gets the passages that match as data, and lists them as numbered sources', async () => {
  const { store, ask, turns } = open({ documents: [DELIVERY, REFUNDS] });
  expect(await ask('Hello')).toMatchObject({ quoted: '', sources: [] });
  const { quoted, sources } = await ask('Can I have a refund?');
  expect(sources).toEqual([{ type: 'source', title: 'Refunds', url: REFUNDS.url }]);
  expect(quoted).toContain('[1]: "Money comes back within 30 days."');
  expect(await store.export('markdown')).toContain('*Source 1:* Refunds');
  expect((await ask('Why?')).titles).toEqual(['Refunds']);
  expect((await ask('And Norway?')).titles).toEqual(['Delivery']);
  expect(JSON.stringify(turns.at(-1))).not.toContain('30 days');
  expect((await ask('What is the weather in Paris?')).titles).toEqual([]);
  expect(new Set(turns.map(({ instructions }) => instructions)).size).toBe(1);
});

it('the passages stay within their budget', async () => {
  const documents = Array.from({ length: 50 }, (_, at) => ({
    name: `N${at}`,
    text: `${'Parcels go. '.repeat(60)}${at}`,
  }));
  const { ask, store } = open({ documents });
  const tokensOfPassages = async () => (await ask('parcels')).quoted.split('Parcels go. ').length * 3;
  expect(await tokensOfPassages()).toSatisfy((tokens) => tokens > 1200 && tokens <= 1500);
  store.configure({ documentTokens: 50 });
  expect(await tokensOfPassages()).toSatisfy((tokens) => tokens > 30 && tokens <= 53);
});

it('a list that changes, also in place, counts from the next turn', async () => {
  const documents = [DELIVERY];
  const { ask, store } = open({ documents });
  await ask('Norway');
  documents[0] = { name: 'Air', text: 'Norway by plane.' };
  expect((await ask('Norway')).titles).toEqual(['Air']);
  store.configure({ documents: undefined });
  expect((await ask('Norway')).quoted).toBe('');
});

describe("an agent's own documents", () => {
  const agents = [{ name: 'Ada', documents: [MARGINS] }, { name: 'Bo' }];

  it('reach no other agent, and are neither stored nor exported', async () => {
    const storage = memoryStorage();
    const write = vi.spyOn(storage, 'write');
    const { ask, store, turns } = open({ agents, documents: [DELIVERY], storage, id: 'a' });
    expect((await ask('parcels')).titles).toEqual(['Margins', 'Delivery']);
    expect((await ask('parcels')).titles).toEqual(['Delivery']);
    expect(turns[0].quoted).toContain('marzipan');
    expect(JSON.stringify([turns[1], await store.export('json'), write.mock.calls])).not.toContain('marzipan');
    await store.destroy();
    expect((await open({ agents, storage, id: 'a' }).ask('parcels')).titles).toEqual(['Margins']);
  });

  it('do not pass to an agent that takes its id, and cannot be added later', async () => {
    const { ask, store } = open({ agents: agents.slice(0, 1) });
    await store.removeAgent('ada');
    await store.addAgent({ id: 'ada', name: 'Ada' });
    expect((await ask('parcels')).quoted).toBe('');
    await expect(async () => store.addAgent({ name: 'Cy', documents: [MARGINS] })).rejects.toThrow('Only in "agents"');
  });
});

it("a whisper finds passages for its answer, and never for a public reply's sources", async () => {
  const { ask } = open({ documents: [DELIVERY] });
  expect((await ask('Norway', { to: ['ada'] })).titles).toEqual(['Delivery']);
  expect((await ask('Why?')).titles).toEqual([]);
});

it.each([[{ name: 'A' }], [{ text: 'No name' }], ['a.pdf'], [null], [{ url: 7 }]])('%j is no document', (entry) => {
  for (const options of [{ documents: [DELIVERY, entry] }, { agents: [{ name: 'A', documents: [DELIVERY, entry] }] }])
    expect(() => open(options)).toThrow('"documents[1]" must be { name, text } or { url }');
});

describe('documents at an address', () => {
  async function serve(files) {
    const asked = [];
    const server = createServer(({ url }, response) => {
      asked.push(url);
      response.writeHead(files[url] ? 200 : 503).end(files[url]);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const documentAt = (path) => ({ url: `http://127.0.0.1:${server.address().port}${path}` });
    return { asked, documentAt };
  }

  it('are read by their content, once for all conversations', async () => {
    const files = {
      '/Price%20list.pdf': pdfOf(['Cover', 'Walrus costs 5']),
      '/terms?key=hunter2': docxOf(paragraph('Walrus terms')),
      '/help/': '<!doctype html><title>Help</title><p>Walrus <b>help</b>',
      '/notes.txt': Buffer.from('\ufeffWalrus\r\nnotes', 'utf16le'),
    };
    const { asked, documentAt } = await serve(files);
    const documents = Object.keys(files).map(documentAt);
    await open({ documents }).ask('Hello');
    const { quoted, titles } = await open({ documents }).ask('walrus');
    expect(titles.sort()).toEqual(['Help', 'Price list.pdf', 'notes.txt', 'terms']);
    for (const text of [/Page 2 .*Walrus costs 5/, 'Walrus terms', 'Walrus help', 'Walrus\\nnotes'])
      expect(quoted).toMatch(text);
    expect(quoted).not.toContain('hunter2');
    expect(asked).toHaveLength(4);
  });

  it('that cannot be read are named, cost only themselves, and are asked for again if they did not arrive', async () => {
    const files = { '/scan.pdf': pdfOf(['']), '/gone.pdf': '<html>Home</html>' };
    const { asked, documentAt } = await serve(files);
    const { ask, notices } = open({ documents: [DELIVERY, ...['/scan.pdf', '/gone.pdf', '/late.md'].map(documentAt)] });
    expect((await ask('Norway')).titles).toEqual(['Delivery']);
    for (const text of [
      'scan.pdf (It has no text',
      'gone.pdf (A web page came',
      'late.md (It could not be fetched (503)',
    ])
      expect(notices().join()).toContain(text);
    expect(notices().join()).not.toContain('127.0.0.1');
    files['/late.md'] = 'Walrus';
    expect((await ask('walrus')).titles).toEqual(['late.md']);
    expect(asked).toHaveLength(4);
  });

  it.each(['http//', 'https:/', 'htp://'])('whose address starts with %s have the typo named', async (start) => {
    const { ask, notices } = open({ documents: [{ url: `${start}localhost/a.md` }] });
    await ask('Hello');
    expect(notices().join()).toContain(`Its address starts with "${start}"`);
  });

  it('that are too large, empty or without a whole address, are named', async () => {
    const { documentAt } = await serve({
      '/huge.txt': Buffer.alloc(20_000_001, 'a'),
      '/app': '<html><script></script>',
    });
    const { ask, notices } = open({ documents: [documentAt('/huge.txt'), documentAt('/app'), { url: 'help/a.md' }] });
    await ask('Hello');
    expect(notices().join()).toContain('huge.txt (It is over the limit of 20 MB.)');
    expect(notices().join()).toContain('app (It has no text.)');
    expect(notices().join()).toContain('a.md (Its address must start with');
  });
});
