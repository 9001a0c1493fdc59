import { setImmediate } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { until } from '../support/waiting.js';
import { CHAT_PROTOCOLS, wholeReply } from './support/protocols.js';
import { QUORUM, serveQuorum } from './support/quorum.js';
import { repliesOf, storeWith } from './support/store.js';
import { bytesOf, serve } from './support/wire.js';

async function conversation(protocol, stream, options) {
  const server = await (protocol === QUORUM ? serveQuorum(stream) : serve(stream));
  const store = storeWith(protocol.create({ endpoint: server.origin, model: 'm' }), options);
  const turns = () => server.requests.filter(({ url }) => protocol !== QUORUM || url.endsWith('next-turn'));
  return { store, turns };
}

const liveText = (store) => {
  const reply = repliesOf(store).findLast(({ status }) => status === 'streaming');
  return (reply ? store.liveParts(reply.id).get() : []).map(({ text }) => text).join('');
};

describe.each(Object.entries({ ...CHAT_PROTOCOLS, quorum: QUORUM }))(
  '%s, from a real socket into the store',
  (_, protocol) => {
    const { start, text, end, error } = protocol;

    it('characters split between reads arrive whole', async () => {
      const seen = [];
      const { store } = await conversation(protocol, async (_, response) => {
        for (const byte of bytesOf(wholeReply(protocol, 'Größe 雪', ' ёж 🦉'))) {
          response.write(byte);
          await setImmediate();
          seen.push(liveText(store));
        }
        response.end();
      });
      await store.send('Hi');
      expect(repliesOf(store)).toMatchObject([{ text: 'Größe 雪 ёж 🦉', status: 'complete' }]);
      expect(seen).toContain('Größe 雪');
      expect(seen.join('')).not.toContain('\uFFFD');
    });

    it('keep-alive lines are not text', async () => {
      const body = `:\n\n${start}${text('one')}: waiting\n\n${text(' two')}${end}`;
      const { store } = await conversation(protocol, (_, response) => response.end(body));
      await store.send('Hi');
      expect(repliesOf(store)).toMatchObject([{ text: 'one two', status: 'complete' }]);
    });

    it.each([
      ['after some text', 'Step one', start + text('Step one') + error('capacity reached')],
      ['as the only event', '', error('capacity reached')],
      [
        'in the plain form',
        'Step one',
        `${start}${text('Step one')}data: {"error":{"message":"capacity reached"}}\n\n`,
      ],
    ])('an error inside a 200 stream, %s, fails the turn and can be retried', async (_, kept, body) => {
      const { store, turns } = await conversation(protocol, (_, response, count) =>
        response.end(count === 1 ? body : wholeReply(protocol, 'Fine.')),
      );
      await store.send('Hi');
      expect(repliesOf(store)).toMatchObject([{ text: kept, status: 'error' }]);
      expect(repliesOf(store)[0].error).toContain('capacity reached');
      expect(turns()).toHaveLength(1);
      await store.retry();
      expect(repliesOf(store)).toMatchObject([{ name: 'Atlas', text: 'Fine.', status: 'complete' }]);
      expect(JSON.stringify(turns()[1].body ?? '')).not.toMatch(/capacity|Step one/);
    });

    it.each(['end', 'destroy'])('a stream that stops short (%s) keeps its text and offers a retry', async (how) => {
      const { store, turns } = await conversation(protocol, async (_, response) => {
        response.write(start + text('The total is'));
        await until(() => liveText(store));
        response[how]();
      });
      await store.send('Hi');
      expect(repliesOf(store)).toMatchObject([{ text: 'The total is', status: 'error' }]);
      expect(repliesOf(store)[0].error).toContain('before the reply was complete');
      expect(store.$floor.get()).toMatchObject({ busy: false, unfinished: [{ name: 'Atlas' }] });
      expect(turns()).toHaveLength(1);
    });

    it.each([5, 0])('Stop after %i words closes the connection and calls nobody else', async (words) => {
      const said = Array(words).fill('word').join(' ');
      const stream = (_, response, count) =>
        count > 1 ? response.end(wholeReply(protocol, 'Back.')) : words && response.write(start + text(said));
      const { store, turns } = await conversation(protocol, stream, { replies: 'round' });
      const sent = store.send('Hi');
      await until(() => turns().length === 1 && liveText(store) === said);
      store.stop();
      await Promise.all([sent, turns()[0].closed]);
      expect(repliesOf(store)).toMatchObject([{ text: said, status: 'stopped' }]);
      expect(turns()).toHaveLength(1);
      await (protocol === QUORUM ? store.retry() : store.send('Again'));
      expect(repliesOf(store).at(-1)).toMatchObject({ text: 'Back.', status: 'complete' });
    });

    it('a reply with nothing in it is an error, not a blank success', async () => {
      const { store } = await conversation(protocol, (_, response) => response.end(wholeReply(protocol)));
      await store.send('Hi');
      expect(repliesOf(store)).toMatchObject([{ status: 'error', error: expect.stringMatching(/empty/i) }]);
    });

    it.each([
      'Some models write `<think>` first. The rest is the answer.',
      'Like so:\n```\n<think>\nHm.\n</think>\n```\nThe rest is the answer.',
    ])('a reasoning tag as a topic stays in the answer: %j', async (answer) => {
      const { store } = await conversation(protocol, (_, response) => response.end(wholeReply(protocol, ...answer)));
      await store.send('Hi');
      expect(repliesOf(store)[0].text).toBe(answer);
      expect(repliesOf(store)[0].reasoning).toBeUndefined();
    });

    it('a leading think block becomes reasoning', async () => {
      const body = wholeReply(protocol, ...'<think>\nHm.\n</think>\n\nYes.');
      const { store } = await conversation(protocol, (_, response) => response.end(body));
      await store.send('Hi');
      expect(repliesOf(store)).toMatchObject([{ text: 'Yes.', reasoning: 'Hm.' }]);
    });

    if (protocol === QUORUM) return;

    it.each([
      ['a backend that is strict about roles', ['Atlas', 'Birch', 'Cedar']],
      ['a backend that is strict about names', ['Q&A Lead', '翻訳', '校正']],
    ])('%s accepts two rounds, with each turn under its true author', async (_, names) => {
      const historyOf = ({ body }) =>
        protocol.history(body).filter(({ role }, index) => index > 0 || role !== 'system');
      const strict = (request, response, count) => {
        const history = historyOf(request);
        const isValid = ({ role, text, name = 'none' }, index) =>
          role === (index % 2 ? 'assistant' : 'user') && text.trim() && /^[\w-]{1,64}$/.test(name);
        if (history.length % 2 && history.every(isValid)) response.end(wholeReply(protocol, `Idea ${count}.`));
        else response.writeHead(400).end('{"error":{"message":"roles or names"}}');
      };
      const { store, turns } = await conversation(protocol, strict, { names, replies: 'round' });
      await store.send('Plan a picnic');
      for (let turn = repliesOf(store).length; turn < 6; turn++) await store.nextTurn();

      expect(repliesOf(store).map(({ name, status }) => [name, status])).toEqual(
        [...names, ...names].map((name) => [name, 'complete']),
      );
      turns().forEach((request, turn) => {
        const textOf = (role) => historyOf(request).flatMap((entry) => (entry.role === role ? entry.text : []));
        expect(textOf('assistant')).toEqual(turn < 3 ? [] : [`Idea ${turn - 2}.`]);
        for (let earlier = 0; earlier < turn; earlier++) {
          if (earlier !== turn - 3)
            expect(textOf('user').join()).toContain(`${names[earlier % 3]}: Idea ${earlier + 1}.`);
        }
      });
    });
  },
);
