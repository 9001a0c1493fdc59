import { readFileSync } from 'node:fs';
import { createConversationStore } from '../../src/entries/store.js';
import { scripted } from '../support/conversation.js';

export const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');

/** A storage of one conversation, whose `head` and `rows` of `[depth, record]` a test can damage. */
export function exposedStorage({ head, messages }, { canSetAside = true } = {}) {
  const rowsOf = (records) => records.map((record) => [record.depth, record]);
  const storage = {
    head,
    rows: rowsOf(messages),
    aside: [],
    recordsRead: 0,
    readHead: async () => storage.head,
    async readMessages(_, from, to) {
      const records = storage.rows.filter(([depth]) => depth >= from && depth < to).map(([, record]) => record);
      storage.recordsRead += records.length;
      return structuredClone(records);
    },
    async write(_, commit) {
      if ((storage.head?.revision ?? 0) !== commit.head.revision - 1) return 'conflict';
      const kept = storage.rows.filter(
        ([, record]) => !commit.cleared && commit.messages.every(({ id }) => id !== record?.id),
      );
      Object.assign(storage, { head: commit.head, rows: [...kept, ...rowsOf(commit.messages)] });
      return 'stored';
    },
    async setAside(_, rescued) {
      storage.aside.push({ head: storage.head, rows: storage.rows });
      Object.assign(storage, { head: rescued.head, rows: rowsOf(rescued.messages) });
    },
  };
  if (!canSetAside) delete storage.setAside;
  return storage;
}

export const sampleStorage = (options) => exposedStorage(JSON.parse(fixture('format-1.stored.json')), options);

export async function open(storage, options) {
  const store = createConversationStore({ storage, adapter: scripted(), ...options });
  await store.ready;
  return store;
}

/** The active branch of the samples in test/fixtures. */
export const SAMPLE_TEXTS = [
  'Should we raise the price?',
  'Raise it to **$12**.',
  'Churn may rise. 价格 😀',
  'Is it safe?',
  'Between us: yes.',
  'How many seats?',
  'Forty seats.',
  'And next year?',
  'Half an ans',
];
