import { randomUUID } from 'node:crypto';
import { EMPTY_STATE } from '../../dist/lib/core/state.js';
import { identifyPerson } from '../../dist/lib/server/access/people.js';
import { openDatabase } from '../../dist/lib/server/database/open.js';

const AT_ONCE = 2000;

/** Stores that many conversations for each of some new visitors. Resolves to the headers of each. */
export async function fillLists(options, counts) {
  const { database, storage } = await openDatabase({ ...options, onError: console.error });
  const visitors = [];
  for (const count of counts) {
    const headers = { 'x-roundtable-visitor': randomUUID() };
    const actor = await identifyPerson({}, new Request('http://localhost/', { headers }));
    const write = (index) => {
      const updatedAt = new Date(Date.now() - Math.random() * 1e10).toISOString();
      const head = { ...EMPTY_STATE.head, revision: 1, title: `Conversation ${index}`, updatedAt };
      return storage.write(`shared/${randomUUID()}`, { head, messages: [], changes: [{ id: 'a', actor }] });
    };
    for (let done = 0; done < count; done += AT_ONCE) {
      await Promise.all(Array.from({ length: Math.min(AT_ONCE, count - done) }, (_, index) => write(done + index)));
    }
    visitors.push(headers);
  }
  await storage.close().then(() => database.close());
  return visitors;
}
