import fc from 'fast-check';
import { randomUUID } from 'node:crypto';
import { setImmediate as tick } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/server/config/index.js';
import { CAST, MODES, randomSteps, Session } from '../support/random-conversation.js';
import { closeStores, connect, useServer } from './support.js';

/** Whatever else is secret on the server. No client may get any of it. */
const SERVERS_OWN = /HIDDEN\w+/g;
const PEOPLE = ['Ann', 'Bob'];

const unlimited = Object.keys(DEFAULT_LIMITS).filter((name) => /PerMinute|PerDay/.test(name));
const server = useServer({
  dataDir: 'memory://',
  agents: CAST.map((agent) => ({ ...agent, instructions: 'HIDDENBrief', body: { user: 'HIDDENField' } })),
  instructions: 'HIDDENShared',
  limits: Object.fromEntries(unlimited.map((name) => [name, 1e9])),
  authorize({ headers }) {
    const name = headers.get('x-who');
    return { id: `HIDDENAccount${name}`, name, read: true, speak: true, manage: true };
  },
});

/** Two people, each with a page of their own. In a reload they sometimes swap pages, by signing out and in. */
async function sharedConversation(session) {
  const id = randomUUID();
  const headersOf = (person) => ({ 'x-who': PEOPLE[person] });
  const open = (person) => connect(server, id, { headers: headersOf(person) });
  const stores = [await open(0), await open(1)];
  /** How much of each page's traffic was from before its present person signed in. */
  let seenBefore = [0, 0];
  let reloads = 0;

  const latestChange = (store) => /"[^"]*"\]/.exec(store.wire().slice(store.wire().lastIndexOf('"changeIds":')))?.[0];
  function isAtRest(store) {
    const { busy, speakingIds } = store.$floor.get();
    const hasAsked = session.open().length === speakingIds.length && busy === speakingIds.length > 0;
    const isAbreast = latestChange(store) === latestChange(stores[0]);
    // A page says that it is saving for as long as a reply is being written.
    return hasAsked && isAbreast && (busy || store.$save.get() === 'saved') && !store.awaitsAnswer();
  }

  return {
    store: (person) => stores[person],
    wire: (person) => stores[person].wire().slice(seenBefore[person]),
    async settle() {
      // An action takes a few passes of the event loop from one request to its next.
      for (let calm = 0; calm < 10; await tick()) calm = stores.every(isAtRest) ? calm + 1 : 0;
    },
    async reload(person) {
      if (++reloads % 2) {
        await stores[person].destroy();
        seenBefore[person] = 0;
        return void (stores[person] = await open(person));
      }
      const personIds = stores.map((store) => store.$settings.get().personId);
      stores.reverse();
      seenBefore = stores.map((store) => store.wire().length);
      for (const [who, store] of stores.entries()) store.configure({ headers: headersOf(who) });
      while (stores.some((store, who) => store.$settings.get().personId !== personIds[who])) await tick();
    },
  };
}

async function holds(seed, afterStep) {
  const checked = { turns: 0, secrets: 0 };
  const steps = randomSteps({ people: PEOPLE.length });
  const property = fc.asyncProperty(fc.constantFrom(...MODES), steps, async (mode, steps) => {
    const session = new Session();
    server.adapter = session.backend;
    const place = await sharedConversation(session);
    try {
      place.store(0).setChatMode(mode);
      await place.settle();
      await session.play(place, steps, (outcome) => afterStep(session, outcome));
    } finally {
      place.store(0).stop();
      await closeStores();
    }
    checked.turns += session.checked.turns;
    checked.secrets += session.checked.secrets;
  });
  await fc.assert(property, { seed, numRuns: Number(process.env.RUNS ?? 25), endOnFailure: true });
  return checked;
}

it('no whisper, draft or secret reaches a request, a client or an export outside its audience', async () => {
  const { secrets } = await holds(1, async (session, outcome) => {
    session.expectPrivacy(outcome);
    for (const person of PEOPLE.keys()) {
      const store = session.place.store(person);
      const exports = outcome.step.pick % 4 ? [] : [await store.export('json'), await store.export('markdown')];
      const shown = [store.$messages, store.$waiting, store.$draft, store.$notices].map((atom) => atom.get());
      const given = JSON.stringify([session.place.wire(person), shown, exports]);
      expect(session.othersSecretsIn(given, person)).toEqual([]);
      expect(given.match(SERVERS_OWN)).toBeNull();
    }
  });
  expect(secrets).toBeGreaterThan(30);
});

it('whoever the list and the hint name as next is who speaks next', async () => {
  const { turns } = await holds(3, (session, outcome) => {
    // The answer to another person's whisper comes unannounced, since nobody else is told of that whisper.
    const shownIds = outcome.store.$messages.get().map(({ turnId }) => turnId);
    if (outcome.turns.every(({ id }) => shownIds.includes(id))) session.expectTurns(outcome);
  });
  expect(turns).toBeGreaterThan(20);
});
