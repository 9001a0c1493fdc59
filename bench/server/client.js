// A client that speaks the protocol and does little else, so that the figures are the server's.
import { createParser } from 'eventsource-parser';
import { randomUUID } from 'node:crypto';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';

/** The same clock in every process on the machine, in milliseconds. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

export function percentile(values, share) {
  return Float64Array.from(values).sort()[Math.floor((values.length - 1) * share)];
}

/** Resolves once the conversation's state has arrived. Each token's delay goes into `delays`. */
export async function join(endpoint, conversation = randomUUID(), delays = []) {
  const headers = { 'content-type': 'application/json', 'x-roundtable-visitor': randomUUID() };
  const call = (action, json) =>
    new Promise((resolve, reject) => {
      const options = { method: json ? 'POST' : 'GET', headers };
      const answered = async (response) => {
        if (response.statusCode === 200) return resolve(response);
        const body = await text(response);
        // An overloaded server asks for that, and the real client obliges too.
        if (response.statusCode === 503) resolve(call(action, json));
        else reject(new Error(body));
      };
      request(`${endpoint}/${action}?conversation=${conversation}`, options, answered).on('error', reject).end(json);
    });

  const client = { conversation, head: undefined, tokens: 0, lost: 0 };
  let streamed = '';
  let onUpdate;
  const parser = createParser({
    onEvent({ data }) {
      const event = JSON.parse(data);
      if (event.type === 'reply') {
        const added = event.parts[0]?.text ?? '';
        if (!streamed) client.firstTokenAt = now();
        streamed = streamed.slice(0, event.offset) + added;
        for (const [, due] of added.matchAll(/@([\d.]+) /g)) delays.push(now() - due);
      }
      if (event.type !== 'update') return;
      client.head = event.head;
      onUpdate(event);
    },
  });

  /** Resolves when the next reply is complete, and counts those of its tokens that did not arrive in their place. */
  client.hear = (count) =>
    new Promise((resolve) => {
      streamed = '';
      onUpdate = ({ head, messages }) => {
        if (head.job || !head.writes.some(({ events }) => events?.length)) return;
        const [heard, stored] = [streamed, messages.at(-1).text].map((reply) => reply.split(' '));
        for (let index = 0; index < count; index++) {
          client.lost += Number(heard[index] !== stored[index] || parseInt(heard[index]) !== index);
        }
        client.tokens += count;
        onUpdate = () => undefined;
        resolve();
      };
    });
  client.change = async (change) =>
    text(await call('changes', JSON.stringify({ changes: [{ id: randomUUID(), ...change }] })));
  client.turn = (count, interval) =>
    Promise.all([client.hear(count), client.change({ type: 'send', post: { text: `${count} ${interval}` } })]);

  const stream = await call('events');
  client.close = () => stream.destroy();
  await new Promise((resolve) => {
    onUpdate = resolve;
    stream.setEncoding('utf8').on('data', (chunk) => parser.feed(chunk));
  });
  return client;
}
