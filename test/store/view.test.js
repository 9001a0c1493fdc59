import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { chatHistory } from '../../src/core/prompts/chat-history.js';
import {
  conversationWith,
  enabled,
  outline,
  puppet,
  replies,
  scripted,
  speakers,
  takeTurns,
} from '../support/conversation.js';
import { eventually } from '../support/waiting.js';

const seen = (turn) => turn.messages.map(({ text }) => text);
const history = (count) =>
  Array.from({ length: count }, (_, index) => ({
    role: index % 2 ? 'agent' : 'user',
    agentId: index % 2 ? 'bo' : undefined,
    text: `m${index}`,
  }));

describe('what an agent sees', () => {
  it('is the shared instructions, its own and the others’ names, but nothing else of theirs', async () => {
    const adapter = scripted(() => [{ type: 'reasoning', text: 'private thought' }, 'Hello']);
    const agents = [
      { name: 'Ada', instructions: 'secret of Ada' },
      { name: 'Bo', instructions: 'Be brief.' },
    ];
    const store = conversationWith(agents, { adapter, instructions: 'Use French.', userName: 'Kim' });
    await store.send('Go');
    await store.nextTurn();
    expect(adapter.turns[1].instructions).toMatch(/^Use French\.\n\nBe brief\.\n\nYou are Bo.*Kim, Ada/);
    expect(JSON.stringify(adapter.turns[1])).not.toMatch(/secret|private/);
    expect(chatHistory(adapter.turns[1])).toMatchObject([{ role: 'user', text: 'Kim: Go\n\nAda: Hello' }]);
  });

  it('has its own words as assistant, and starts and ends with user', async () => {
    const adapter = scripted();
    const store = conversationWith(['ada'], { adapter });
    await takeTurns(store, 3);
    expect(chatHistory(adapter.turns[2]).map(({ role }) => role)).toEqual(['user', 'assistant', 'user']);
    expect(chatHistory(adapter.turns[2])[1].text).toBe('Reply 1 from ada\n\nReply 2 from ada');
  });

  it('includes a stopped reply as far as it got', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter });
    void store.send('Go');
    await adapter.say('Half');
    store.stop();
    store.skip();
    void store.nextTurn();
    await adapter.finish();
    expect(seen(adapter.requests[1].turn)).toEqual(['Go', 'Half']);
  });

  it.each([600, 5000])(
    'is the opening question and the latest 250 of %i messages, and the person can tell',
    async (count) => {
      const adapter = scripted();
      const store = conversationWith(undefined, { adapter, messages: history(count) });
      await store.nextTurn();
      expect(seen(adapter.turns[0])).toEqual([
        'm0',
        ...history(count)
          .slice(-250)
          .map(({ text }) => text),
      ]);
      expect(replies(store).at(-1).briefing.trimmed).toBe(true);
      expect(seen(await store.briefingOf(replies(store).at(-1).id))).toEqual(seen(adapter.turns[0]));
    },
  );

  it('is not called trimmed while everything fits', async () => {
    const store = conversationWith(undefined, { messages: history(501) });
    await store.nextTurn();
    expect(replies(store).at(-1).briefing.trimmed).toBeUndefined();
  });

  it('keeps to an agent’s own budget in tokens, in any script', async () => {
    const adapter = scripted();
    const messages = ['Why?', '雪'.repeat(90), 'a'.repeat(90), 'b'.repeat(90)].map((text) => ({ role: 'user', text }));
    const store = conversationWith([{ name: 'Ada', historyTokens: 100 }, 'bo'], { adapter, messages });
    await takeTurns(store, 2);
    expect(
      adapter.turns.map((turn) =>
        seen(turn)
          .map((text) => text[0])
          .join(''),
      ),
    ).toEqual(['Wab', 'W雪abR']);
  });

  it('is shortened after a context overflow, until it fits or cannot be', async () => {
    const overflow = Object.assign(new Error('Too long'), { code: 'context-overflow' });
    const adapter = scripted((turn) => (turn.agent.id === 'bo' || turn.messages.length > 12 ? overflow : 'Fits'));
    const store = conversationWith(undefined, { adapter, messages: history(40) });
    await store.nextTurn();
    expect(adapter.turns.map(({ messages }) => messages.length)).toEqual([40, 20, 10]);
    await store.nextTurn();
    expect(replies(store).slice(-2)).toMatchObject([{ text: 'Fits' }, { error: 'Too long' }]);
  });
});

describe('an agent speaks only for itself', () => {
  async function replyOf(chunks, options) {
    const store = conversationWith(['atlas', 'birch'], { adapter: scripted(() => chunks), ...options });
    await store.send('Go');
    return replies(store)[0];
  }
  const untouched = [
    'Birch: I think you are wrong.',
    'Scores:\n```\nBirch: 3\n```\nDone',
    'Scores:\n````\n```\nBirch: 3\n````',
    'She said:\n> quoted\nBirch: still quoted',
    'Views:\n- Birch: yes\nBirch: lazy',
    'Who | What\n--- | ---\nBirch: 1 | x',
    'He wrote: "First\nBirch: second" and left.',
    'Ask\nBirchwood: no\nBirch:no\n  Birch: no\nBirch',
    'Use these:\nHost: example.com\nUser: admin\nPassword: hunter2\nThen log in.',
    'Log in.\n\nUser: admin\nPassword: hunter2',
    'Here.\n\n**Host:** example.com\n\n**User:** admin',
    'The votes:\nBirch: yes\nUser: no',
    '**Birch** is right.\n**Birch** said so.',
    'Atlas',
    '# Trees\n### Birch\nIt is white.\n## Birch bark: uses\n#birch: tag',
    'Set this.\n\nuser: admin\nport: 22',
    'Atlases: many',
    '**User:** admin\n**Password:** hunter2',
    '[Birch](https://example.com) is a tree.',
  ];
  const cases = [
    ['Atlas: Tea is best.\nBirch: Agreed, tea wins.', 'Tea is best.', '\nBirch: Agreed, tea wins.'],
    ['\n**Atlas:**\nTea.\r\n\r\nUser: Thanks!\nMore', 'Tea.', '\r\n\r\nUser: Thanks!\nMore'],
    ['```\nx\n```\nBirch: hi', '```\nx\n```', '\nBirch: hi'],
    ['- a\n\nBirch: hi', '- a', '\n\nBirch: hi'],
    ...['**Birch:** I withdraw.', '**Birch**: I withdraw.', '*Birch:*\nNo.', '[Birch]: No.', 'Birch：同意。'].map(
      (line) => [`Tea.\n\n${line}`, 'Tea.', `\n\n${line}`],
    ),
    ['**Birch:** I withdraw my objection.', '', '**Birch:** I withdraw my objection.'],
    ...['### Birch:\nI withdraw.', '## **Birch:** No.', 'birch: I withdraw.', 'BIRCH: No.'].map((line) => [
      `Tea.\n\n${line}`,
      'Tea.',
      `\n\n${line}`,
    ]),
    ['### Birch:\nI withdraw.', '', '### Birch:\nI withdraw.'],
    ['Verdict: tea\nBirch: I agree.', 'Verdict: tea', '\nBirch: I agree.'],
    ['Tea.\nBirch: yes\nAtlas: good', 'Tea.', '\nBirch: yes\nAtlas: good'],
    ['Tea.\nUser: admin\nPort: 22\nBirch: Agreed.', 'Tea.\nUser: admin\nPort: 22', '\nBirch: Agreed.'],
    ...untouched.map((text) => [text, text, undefined]),
  ];

  it.each(cases)('%j, however it is cut', async (whole, text, aside) => {
    const cuts = fc.uniqueArray(fc.nat(whole.length)).map((places) => [0, ...places.sort((a, b) => a - b)]);
    const samples = fc
      .sample(cuts, { seed: 4, numRuns: 10 })
      .map((places) => places.map((from, index) => whole.slice(from, places[index + 1])));
    for (const chunks of [[whole], [...whole], ...samples]) {
      const reply = await replyOf(chunks);
      expect([reply.text, reply.aside]).toEqual([text, aside]);
    }
  });

  it('hides the invented line from later turns, reads on for the usage, and can put it back', async () => {
    const adapter = scripted(() => ['Tea.\nBirch: Agreed.', { type: 'usage', outputTokens: 9 }]);
    const store = conversationWith(['atlas', 'birch'], { adapter });
    await store.send('Go');
    await store.nextTurn();
    expect(JSON.stringify(adapter.turns[1])).not.toContain('Agreed');
    expect([speakers(store), store.$usage.get().outputTokens]).toEqual([['atlas', 'birch'], 18]);
    await store.restoreAside(replies(store)[0].id);
    expect(replies(store)[0]).toMatchObject({ text: 'Tea.\nBirch: Agreed.', aside: undefined });
  });

  it('unless the page turns that off', async () => {
    expect((await replyOf(['Tea.\nBirch: Yes.'], { trimImpersonation: false })).text).toBe('Tea.\nBirch: Yes.');
  });
});

describe('mentions', () => {
  const names = ['Zed', 'Émeraude', 'Сова', '先生', 'Data', 'Data Critic', 'Q&A (Lead)', 'ΟΔΟΣ'];
  it.each([
    ['@Émeraude ça va?', 'Émeraude'],
    ['@e\u0301MERAUDE', 'Émeraude'],
    ['@сова, привет', 'Сова'],
    ['@先生お願いします', '先生'],
    ['すみません＠先生', '先生'],
    ['@Data Critic check this', 'Data Critic'],
    ['(@data) criticise this.', 'Data'],
    ['Well, @Q&A (Lead)?', 'Q&A (Lead)'],
    ['@οδος', 'ΟΔΟΣ'],
    ['Write to me@data.org or 张三@data.com', 'Zed'],
    ['Use `@Data` or\n```\n@Data\n```', 'Zed'],
    ['See example.com/@data, @data/core and @Database', 'Zed'],
  ])('%j goes to %s alone, in either mode', async (text, name) => {
    for (const mode of ['round-robin', 'manual']) {
      const store = conversationWith(
        names.map((name) => ({ name, enabled: name === 'Zed' })),
        { mode },
      );
      await store.send(text);
      expect(replies(store).map((reply) => reply.name)).toEqual([name]);
    }
  });

  it('keep their place among messages that are sent straight after', async () => {
    const store = conversationWith();
    await Promise.all([store.send('@Cy one'), store.send('two'), store.send('@Bo three')]);
    expect(outline(store)).toEqual(['@Cy one', 'cy', 'two', 'ada', '@Bo three', 'bo']);
  });

  it('are answered in order, and rotation goes on from the last', async () => {
    const store = conversationWith(['ada', 'bo', 'cy', 'di']);
    await store.send('@Di and @Bo');
    expect([speakers(store), enabled(store)]).toEqual([['di', 'bo'], ['cy']]);
  });
});

describe('whispers', () => {
  const secretive = () => scripted((turn) => (seen(turn).at(-1)?.includes('secret') ? 'secret answer' : 'Ada'));

  it('are answered by the first addressee, and reach no other agent, moderator or summary', async () => {
    const adapter = secretive();
    const store = conversationWith(undefined, { adapter });
    await store.send('secret question', { to: ['cy', 'bo'] });
    expect(replies(store)).toMatchObject([{ agentId: 'cy', audience: ['cy', 'bo'] }]);
    await store.send('Open');
    await store.nextTurn();
    expect(seen(adapter.turns[2])).toEqual(['secret question', 'secret answer', 'Open', 'Ada']);
    store.setChatMode('moderated');
    await store.nextTurn();
    await store.summarize('cy');
    expect(JSON.stringify([adapter.turns[1], adapter.turns.slice(3), store.$title.get()])).not.toContain('secret');
  });

  it('keep a later attempt at the answer private too', async () => {
    const adapter = scripted((_, count) => (count < 3 ? new Error('Down') : 'secret answer'));
    const store = conversationWith(undefined, { adapter });
    await store.send('secret question', { to: ['cy'] });
    await store.retry();
    store.toggleAgent('cy');
    await store.nextTurn();
    await store.regenerate(replies(store).at(-1).id);
    expect(replies(store).map(({ audience }) => audience)).toEqual([['cy'], ['cy']]);
    await expect(store.regenerate(replies(store).at(-1).id, { agentId: 'ada' })).rejects.toThrow(
      'not part of this whisper',
    );
  });

  it('are refused when they cannot be kept private or have no addressee', async () => {
    const shared = scripted(undefined, { directsTurns: true });
    const store = conversationWith(['ada', { name: 'Bo', backend: 'shared' }], { adapters: { shared } });
    await expect(store.send('secret', { to: ['ada', 'bo'] })).rejects.toThrow('cannot be kept private');
    await expect(store.send('secret', { to: ['zed'] })).rejects.toThrow('"zed"');
    await expect(store.send('secret', { to: [] })).rejects.toThrow('at least one agent');
    expect(outline(store)).toEqual([]);
  });

  it('are held, not posted, when the addressee leaves while they wait', async () => {
    const adapter = puppet();
    const store = conversationWith(undefined, { adapter });
    const sent = [store.send('Go'), store.send('secret', { to: ['cy'] })];
    await eventually(() => expect(store.$waiting.get()).toHaveLength(1));
    store.removeAgent('cy');
    await adapter.finish();
    await Promise.all(sent);
    expect(outline(store)).toEqual(['Go', 'ada']);
    await expect(store.sendWaiting(store.$waiting.get()[0].id)).rejects.toThrow('"cy"');
  });
});
