import { once } from 'node:events';
import express from 'express';
import { afterAll, describe, expect, it } from 'vitest';
import { restStorage } from '../../examples/rest-storage/rest-storage.js';
import { storageService } from '../../examples/rest-storage/service.js';
import { memoryStorage, storageConformance } from '../../src/entries/storage.js';

const server = express().use(storageService()).listen(0, '127.0.0.1');
await once(server, 'listening');
afterAll(() => server.close());

describe.each([
  ['the memory storage', memoryStorage()],
  ['the REST example', restStorage(`http://127.0.0.1:${server.address().port}`)],
])('%s', (_, storage) => {
  for (const { name, appliesTo, run } of storageConformance) if (appliesTo(storage)) it(name, () => run(storage));
});

it.each([
  [
    'ignores the revision',
    'conflict',
    (inner) => ({
      write: async (id, commit) =>
        inner.write(id, {
          ...commit,
          head: { ...commit.head, revision: ((await inner.readHead(id))?.revision ?? 0) + 1 },
        }),
    }),
  ],
  [
    'includes the end of a range',
    'range',
    (inner) => ({ readMessages: (id, from, to) => inner.readMessages(id, from, to + 1) }),
  ],
  ['never clears', 'clearing', (inner) => ({ write: (id, commit) => inner.write(id, { ...commit, cleared: false }) })],
  ['only pretends to remove', 'removing', () => ({ remove: async () => undefined })],
])('a storage that %s fails the conformance test', async (_, checkName, fault) => {
  const inner = memoryStorage();
  const check = storageConformance.find(({ name }) => name.includes(checkName));
  await expect(check.run({ ...inner, ...fault(inner) })).rejects.toThrow(/should be/);
});
