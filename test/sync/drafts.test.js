import { describe, expect, it } from 'vitest';
import { memoryStorage } from '../../src/entries/storage.js';
import { conversationWith, outline, settled } from '../support/conversation.js';

const FILE = { type: 'file', name: 'a.txt', mediaType: 'text/plain', content: 'Rain' };

async function open(storage, options) {
  const store = conversationWith(undefined, { storage, ...options });
  await store.ready;
  return store;
}

const draftOf = ({ $draft, $settings }) => [$draft.get(), $settings.get().draftTo, $settings.get().draftFiles];

describe('sendDraft', () => {
  it('sends the words and files to the addressees, who stay for the follow-up', async () => {
    const store = await open(undefined, { draftTo: ['bo'], draftFiles: [FILE] });
    store.setDraft('Between us');
    await store.sendDraft();
    expect(store.$messages.get()[0]).toMatchObject({ text: 'Between us', audience: ['bo'], parts: [FILE, {}] });
    expect(draftOf(store)).toEqual(['', ['bo'], undefined]);
  });

  it('puts refused words back in front of what was typed since, and as privately', async () => {
    const inner = memoryStorage();
    const write = async (id, commit) => (commit.messages.length > 0 ? { refused: 'No.' } : inner.write(id, commit));
    const storage = { ...inner, write };
    const store = await open(storage, { requireStorage: true, draftTo: ['bo'], draftFiles: [FILE] });
    store.setDraft('First');
    const sending = store.sendDraft();
    store.configure({ draftTo: undefined });
    store.setDraft('Second');
    await expect(sending).rejects.toThrow('No.');
    expect(draftOf(store)).toEqual(['First\n\nSecond', ['bo'], [FILE]]);
  });

  it('leaves the words in the stored draft until they are stored as a message', async () => {
    const storage = memoryStorage();
    const store = await open({ ...storage, write: () => new Promise(() => undefined) });
    store.setDraft('Not yet');
    void store.sendDraft();
    await settled();
    expect(store.$draft.get()).toBe('');
    expect((await open(storage)).$draft.get()).toBe('Not yet');
  });
});

describe('a stored draft', () => {
  it('goes on whispering after a reload with an empty composer', async () => {
    const storage = memoryStorage();
    const store = await open(storage, { draftTo: ['bo'] });
    await store.send('Between us');
    await store.destroy();
    expect(draftOf(await open(storage))).toEqual(['', ['bo'], undefined]);
  });

  it('outlasts a message that is sent in another tab', async () => {
    const storage = memoryStorage();
    const [first, second] = [await open(storage), await open(storage)];
    first.setDraft('Still thinking');
    second.setDraft('Sent');
    await second.sendDraft();
    await settled();
    const reopened = await open(storage);
    expect([outline(reopened), reopened.$draft.get()]).toEqual([['Sent', 'ada'], 'Still thinking']);
  });

  it('puts a new conversation into the list', async () => {
    const storage = memoryStorage();
    (await open(storage, { id: 'new' })).setDraft('Only this');
    await settled();
    expect(await storage.list()).toMatchObject([{ id: 'new', length: 0 }]);
  });

  it('outlasts Clear', async () => {
    const storage = memoryStorage();
    const store = await open(storage);
    await store.send('Old');
    store.setDraft('New');
    store.clear();
    await store.destroy();
    const reopened = await open(storage);
    expect([outline(reopened), reopened.$draft.get()]).toEqual([[], 'New']);
  });
});
