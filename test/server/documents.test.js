import { randomUUID } from 'node:crypto';
import { expect, it } from 'vitest';
import { replies } from '../support/conversation.js';
import { connect, useServer } from './support.js';

const server = useServer({
  agents: [{ name: 'Ada', documents: [{ name: 'Margins', text: 'Parcels earn marzipan.' }] }, { name: 'Bo' }],
  documents: [{ name: 'Delivery', text: 'Parcels go by zeppelin.' }],
  authorize: () => ({ id: 'ann', read: true, speak: true, manage: true }),
});

it("agents answer from the config's documents, whose text no client gets, and to which none adds", async () => {
  const quoted = [];
  server.answerWith((turn) => quoted.push(turn.quoted) && 'Yes [1].');
  const store = await connect(server, randomUUID());
  store.configure({ documents: [{ name: 'Forged', text: 'Parcels are free.' }] });
  await store.send('Parcels?');
  await store.send('And parcels?');
  const sources = replies(store).map(({ parts }) => parts.flatMap(({ title }) => title ?? []));
  expect(sources).toEqual([['Margins', 'Delivery'], ['Delivery']]);
  expect(quoted.map((text) => text.match(/marzipan|zeppelin|free/g))).toEqual([['marzipan', 'zeppelin'], ['zeppelin']]);
  expect(store.wire()).not.toMatch(/marzipan|zeppelin/);
});
