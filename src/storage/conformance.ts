import {
  EMPTY_STATE,
  EVERY_DEPTH,
  type Commit,
  type ConversationStorage,
  type Message,
  type Signal,
} from '../core/index.js';
import { sleep } from '../http/index.js';

export interface ConformanceCheck {
  name: string;
  /** Whether the storage has the optional methods that this check is about. */
  appliesTo(storage: ConversationStorage): boolean;
  /** Rejects with an error that says what is wrong. It uses ids of its own, and removes them where it can. */
  run(storage: ConversationStorage): Promise<void>;
}

type Check = (storage: Required<ConversationStorage>, id: string, otherId: string) => Promise<void>;

const PATIENCE_MS = 5000;
const QUIET_MS = 100;

function message(depth: number, fields: Partial<Message> = {}): Message {
  const parentId = depth === 0 ? null : `m${depth - 1}`;
  const place = { id: `m${depth}`, parentId, depth, round: 1 };
  return { ...place, role: 'user', name: 'User', text: `Message ${depth}`, status: 'complete', ...fields };
}

function commit(revision: number, messages: readonly Message[], fields: Partial<Commit> = {}): Commit {
  const leaf = messages.at(-1);
  const end = { leafId: leaf?.id ?? null, length: leaf ? leaf.depth + 1 : 0 };
  const head = { ...EMPTY_STATE.head, ...end, revision, title: 'A check', updatedAt: '2026-01-02T03:04:05.000Z' };
  return { head, messages, cleared: false, changes: [], ...fields };
}

/** JSON in which the order of keys does not count. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_, inner) =>
    inner?.constructor === Object
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
}

function same(what: string, actual: unknown, expected: unknown): void {
  const [got, wanted] = [canonical(actual), canonical(expected)];
  if (got !== wanted) throw new Error(`${what} should be ${wanted?.slice(0, 500)}, but is ${got?.slice(0, 500)}.`);
}

async function eventually(what: string, isSo: () => boolean): Promise<void> {
  for (let waited = 0; !isSo(); waited += 20) {
    if (waited >= PATIENCE_MS) throw new Error(`${what} did not happen within ${PATIENCE_MS / 1000} s.`);
    await sleep(20);
  }
}

async function read(storage: ConversationStorage, id: string, from = 0, to = EVERY_DEPTH): Promise<Message[]> {
  return (await storage.readMessages(id, from, to)).toSorted((a, b) => a.depth - b.depth || (a.id < b.id ? -1 : 1));
}

function check(name: string, needs: (keyof ConversationStorage)[], body: Check): ConformanceCheck {
  const appliesTo = (storage: ConversationStorage): boolean => needs.every((method) => storage[method]);
  return {
    name,
    appliesTo,
    async run(storage) {
      if (!appliesTo(storage)) throw new Error(`This check needs ${needs.join(' and ')}. Ask appliesTo() first.`);
      // An id is any text, and one may begin with another.
      const id = `check ${crypto.getRandomValues(new Uint32Array(2)).join('')}/é?#%`;
      try {
        await body(storage as Required<ConversationStorage>, id, `${id}2`);
      } finally {
        for (const used of [id, `${id}2`]) await storage.remove?.(used);
      }
    },
  };
}

/** What a storage has to do, as checks for any test runner. */
export const storageConformance: readonly ConformanceCheck[] = [
  check('a conversation that was never written has no head and no messages', [], async (storage, id) => {
    same('The head', await storage.readHead(id), undefined);
    same('The messages', await read(storage, id), []);
  }),

  check('records come back as written, with any text and with fields of later versions', [], async (storage, id) => {
    const text = `'"\\ \0 \r\n 😀 \ud83d <b> ${'long '.repeat(50_000)}`;
    const messages = [
      message(0, { text, parts: [{ type: 'text', text }] }),
      { ...message(1), later: { list: [1, null] } },
    ];
    const first = commit(1, messages);
    const head = { ...first.head, modeState: { text }, later: true };
    same('The answer', await storage.write(id, { ...first, head }), 'stored');
    same('The head', await storage.readHead(id), head);
    same('The messages', await read(storage, id), messages);
  }),

  check('a range has every branch from its first depth up to, but without, its last', [], async (storage, id) => {
    const branch = message(9, { id: 'other' });
    await storage.write(id, commit(1, [branch, ...Array.from({ length: 12 }, (_, depth) => message(depth))]));
    same('Depths 9 to 11', await read(storage, id, 9, 11), [message(9), branch, message(10)]);
    same('An empty range', await read(storage, id, 3, 3), []);
  }),

  check('a write replaces the messages that it names and keeps the others', [], async (storage, id) => {
    await storage.write(id, commit(1, [message(0), message(1, { error: 'Failed' })]));
    await storage.write(id, commit(2, [message(1, { text: 'Again' })]));
    same('The messages', await read(storage, id), [message(0), message(1, { text: 'Again' })]);
  }),

  check('a write from any revision but the stored one is a conflict and changes nothing', [], async (storage, id) => {
    same('The answer to revision 2 of nothing', await storage.write(id, commit(2, [message(0)])), 'conflict');
    const first = commit(1, [message(0)]);
    await storage.write(id, first);
    for (const revision of [1, 3]) {
      const late = commit(revision, [message(0, { text: 'Late' }), message(1)], { cleared: true });
      same(`The answer to revision ${revision} after 1`, await storage.write(id, late), 'conflict');
    }
    same('The records', [await storage.readHead(id), await read(storage, id)], [first.head, first.messages]);
  }),

  check('of several writes at once, exactly one is stored', [], async (storage, id) => {
    for (const revision of [1, 2]) {
      const rivals = [...'abcdefgh'].map((name) => commit(revision, [message(revision - 1, { id: name + revision })]));
      const answers = await Promise.all(rivals.map((rival) => storage.write(id, rival)));
      same('The answers, sorted,', answers.toSorted(), [...Array(7).fill('conflict'), 'stored']);
      const winner = rivals[answers.indexOf('stored')];
      same('The head', await storage.readHead(id), winner?.head);
      same('The messages', await read(storage, id, revision - 1), winner?.messages);
    }
  }),

  check('clearing removes the earlier messages of that conversation alone', [], async (storage, id, otherId) => {
    for (const each of [id, otherId]) await storage.write(each, commit(1, [message(0), message(1)]));
    await storage.write(id, commit(2, [message(0, { id: 'new' })], { cleared: true }));
    same('The messages', await read(storage, id), [message(0, { id: 'new' })]);
    same('The other conversation', await read(storage, otherId), [message(0), message(1)]);
  }),

  check('the list has each conversation with its title, time and length', ['list'], async (storage, id) => {
    const second = commit(2, [message(1)]);
    await storage.write(id, commit(1, [message(0)]));
    await storage.write(id, second);
    const { title, updatedAt } = second.head;
    const entries = (await storage.list()).filter((entry) => entry.id === id);
    same('Its entries', entries, [{ id, title, updatedAt, length: 2 }]);
  }),

  check('removing leaves no trace, and frees the id', ['remove'], async (storage, id, otherId) => {
    for (const each of [id, otherId]) await storage.write(each, commit(1, [message(0)]));
    await storage.writeDraft?.(id, 'A draft');
    await storage.remove(id);
    same('What is left', [await storage.readHead(id), await read(storage, id)], [undefined, []]);
    same('The draft', (await storage.readDraft?.(id)) || '', '');
    same(
      'Its entry in the list',
      (await storage.list?.())?.find((entry) => entry.id === id),
      undefined,
    );
    same('The other conversation', await read(storage, otherId), [message(0)]);
    same('The answer to a new first write', await storage.write(id, commit(1, [])), 'stored');
  }),

  check('each conversation has a draft of its own', ['readDraft', 'writeDraft'], async (storage, id, otherId) => {
    await storage.writeDraft(id, 'Half a thought');
    same('The drafts', [await storage.readDraft(id), (await storage.readDraft(otherId)) || ''], ['Half a thought', '']);
    await storage.writeDraft(id, '');
    same('The emptied draft', (await storage.readDraft(id)) || '', '');
  }),

  check('what is rescued takes the place of what is set aside', ['setAside'], async (storage, id) => {
    await storage.write(id, commit(1, [message(0), message(1)]));
    const { head, messages } = commit(7, [message(0, { id: 'rescued' })]);
    await storage.setAside(id, { head, messages });
    same('The records', [await storage.readHead(id), await read(storage, id)], [head, messages]);
    same('The answer to the next write', await storage.write(id, commit(8, messages)), 'stored');
  }),

  check('a watcher of the list hears of a new conversation', ['watchList'], async (storage, id) => {
    let hasHeard = false;
    const unwatch = storage.watchList(() => (hasHeard = true));
    await storage.write(id, commit(1, [message(0)]));
    await eventually('A call to the listener', () => hasHeard).finally(unwatch);
  }),

  check(
    'a signal reaches the other connections to its conversation, and no more',
    ['connect'],
    async (storage, id, otherId) => {
      const heard: Signal[][] = [[], [], []];
      const connections = await Promise.all(
        [id, id, otherId].map((each, index) =>
          storage.connect(each, `${id}-${index}`, (signal) => heard[index]?.push(signal)),
        ),
      );
      try {
        const signal = { type: 'reply', messageId: 'm1', index: 0, offset: 0, parts: [] } as const;
        connections[0]?.post(signal);
        await eventually('The arrival of the signal', () => !!heard[1]?.length);
        await sleep(QUIET_MS);
        same('What the sender, a second connection and another conversation heard', heard, [[], [signal], []]);
      } finally {
        for (const connection of connections) connection.close();
      }
    },
  ),

  check('whenGone, if there is one, waits for as long as the owner is connected', ['connect'], async (storage, id) => {
    const watcher = await storage.connect(id, `${id}-watcher`, () => undefined);
    const owner = await storage.connect(id, `${id}-owner`, () => undefined);
    const watching = new AbortController();
    const gone: string[] = [];
    try {
      if (!watcher.whenGone) return;
      for (const name of ['owner', 'nobody']) {
        watcher.whenGone(`${id}-${name}`, watching.signal).then(() => gone.push(name), String);
      }
      await eventually('The answer for an unknown owner', () => gone.includes('nobody'));
      await sleep(QUIET_MS);
      same('Who is gone', gone, ['nobody']);
      owner.close();
      await eventually('The answer for a closed connection', () => gone.includes('owner'));
    } finally {
      watching.abort();
      for (const connection of gone.includes('owner') ? [watcher] : [watcher, owner]) connection.close();
    }
  }),
];
