import { expect } from 'chai';
import { removeUndoably } from '../../src/elements/conversation-list/removal.js';
import { indexedDBStorage } from '../../src/entries/storage.js';
import { createConversationStore } from '../../src/entries/store.js';
import { transact, under } from '../../src/storage/indexed-db/database.js';
import { scripted } from '../support/conversation.js';

const dataUrl = (text) => `data:image/png;base64,${btoa(text.repeat(3000))}`;
const PICTURE = { type: 'file', name: 'a.png', mediaType: 'image/png', url: dataUrl('big'), preview: dataUrl('s') };
const NOTES = { type: 'file', name: 'a.txt', mediaType: 'text/plain', content: `\ufeff${'雨 '.repeat(3000)}` };

describe('large values in IndexedDB', () => {
  let key, storage, stores;

  beforeEach(() => {
    [key, stores] = [crypto.randomUUID(), []];
    storage = indexedDBStorage(key);
  });
  afterEach(() => Promise.all(stores.map((store) => store.destroy())));

  async function open(options) {
    stores.push(createConversationStore({ storage, agents: [{ name: 'Ada' }], adapter: scripted(), ...options }));
    await stores.at(-1).ready;
    return stores.at(-1);
  }
  const table = (name) => transact('readonly', (transaction) => transaction.objectStore(name).getAll(under(key)));
  const countValues = async () => (await table('values')).filter((value) => value instanceof Uint8Array).length;
  const filesIn = (store, index = 0) => store.$messages.get()[index].parts.filter(({ type }) => type === 'file');
  const loaded = (store) => Promise.all(filesIn(store).map((file) => store.loadFile(file)));

  it('a file is stored once and apart, and comes back whole for a view, a model and an export', async () => {
    const first = await open();
    await first.send('One', { files: [PICTURE, NOTES] });
    await first.send('Two', { files: [{ ...PICTURE }] });
    expect([await countValues(), (await table('messages')).join().length < 4000]).to.deep.equal([3, true]);

    const adapter = scripted();
    const second = await open({ adapter });
    expect(filesIn(second).map(({ url, content }) => url ?? content)).to.deep.equal([undefined, undefined]);
    expect(await loaded(second)).to.deep.equal([PICTURE, NOTES]);
    await second.send('Three');
    expect(JSON.stringify(adapter.turns[0].messages)).to.include(PICTURE.url);
    expect(await second.export('json')).to.include(PICTURE.url);
  });

  it('a file goes with the last message that has it, and with Clear', async () => {
    const store = await open();
    await store.send('One', { files: [PICTURE, NOTES] });
    await store.send('Two', { files: [PICTURE] });
    await store.deleteMessage(store.$messages.get()[0].id);
    expect(await countValues()).to.equal(2);
    store.clear();
    await store.destroy();
    expect(await table('values')).to.deep.equal([]);
  });

  it('a deleted conversation leaves no file behind, and Undo brings them back', async () => {
    await (await open()).send('One', { files: [PICTURE, NOTES] });
    const undo = await removeUndoably(storage, 'default');
    expect(await table('values')).to.deep.equal([]);
    await undo();
    expect(await loaded(await open())).to.deep.equal([PICTURE, NOTES]);
  });

  it('a file inside a record of format 1 is taken out when it is first read', async () => {
    const first = await open();
    await first.send('One');
    const message = { ...first.$messages.get()[0], parts: [PICTURE] };
    await transact('readwrite', (transaction) =>
      transaction.objectStore('messages').put(JSON.stringify(message), [key, 'default', 0, message.id]),
    );
    expect(await loaded(await open())).to.deep.equal([PICTURE]);
    expect((await table('messages')).join()).not.to.include('base64');
  });

  it('the results of a growing reply are written once before it ends, and another tab has them meanwhile', async () => {
    const RESULT_LENGTH = 100_000;
    let [written, seen] = [0];
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, place) {
      written += value.length;
      return put.call(this, value, place);
    };
    const call = (id) => ({ type: 'tool', id: `c${id}`, name: 'read', state: 'running', input: { id } });
    const adapter = scripted(async (_, count) => {
      if (count <= 6) return call(count);
      [, seen] = await storage.readMessages('default', 0, 2);
      return 'Done.';
    });
    const tools = [
      {
        name: 'read',
        parameters: { type: 'object' },
        needsApproval: false,
        run: ({ id }) => String(id).repeat(RESULT_LENGTH),
      },
    ];
    await (await open({ adapter, tools })).send('Go').finally(() => (IDBObjectStore.prototype.put = put));
    expect(seen.parts.map(({ output }) => output.length)).to.deep.equal(Array(6).fill(RESULT_LENGTH));
    expect(written).to.be.within(6 * RESULT_LENGTH, 13 * RESULT_LENGTH);
    expect(await table('values')).to.deep.equal([]);
  });
});
