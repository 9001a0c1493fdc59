import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createConversationStore } from '../../src/entries/store.js';
import { memoryStorage } from '../../src/storage/memory.js';
import { settled } from '../support/conversation.js';
import { CAST, MODES, randomSteps, Session } from '../support/random-conversation.js';

/** What only the agent itself, or only its backend, may be given. */
const withSecrets = (agent) => ({
  ...agent,
  instructions: `BRIEF${agent.color}`,
  endpoint: '/v1?key=HIDDEN',
  body: { user: 'HIDDEN' },
});

/** Plays random steps on a store that is reloaded from memory, and adds up what was checked. */
async function holds(seed, afterStep) {
  const checked = { turns: 0, secrets: 0 };
  const property = fc.asyncProperty(fc.constantFrom(...MODES), randomSteps(), async (mode, steps) => {
    const session = new Session();
    session.cast = CAST.map(withSecrets);
    const storage = memoryStorage();
    const open = () => createConversationStore({ agents: session.cast, mode, storage, adapter: session.backend });
    let store = open();
    const place = {
      store: () => store,
      reseed: (agents) => store.configure({ agents }),
      async settle() {
        // A run gives way to the page between its turns.
        do await settled();
        while (store.$floor.get().busy && session.open().length === 0);
      },
      async reload() {
        await store.destroy();
        store = open();
        await store.ready;
      },
    };
    try {
      await store.ready;
      await session.play(place, steps, (outcome) => afterStep(session, outcome));
    } finally {
      await store.destroy();
    }
    checked.turns += session.checked.turns;
    checked.secrets += session.checked.secrets;
  });
  await fc.assert(property, { seed, numRuns: Number(process.env.RUNS ?? 200) });
  return checked;
}

it('no whisper, draft or instruction reaches a request or a public message outside its audience', async () => {
  const { secrets } = await holds(1, (session, outcome) => {
    session.expectPrivacy(outcome);
    for (const turn of outcome.turns)
      expect(JSON.stringify(turn).replaceAll(`BRIEF${turn.agent.color}`, '')).not.toContain('BRIEF');
  });
  expect(secrets).toBeGreaterThan(300);
});

it('no export holds a draft or a key, and no public one a whisper or instructions', async () => {
  let drafts = 0;
  await holds(2, async (session, { step, store }) => {
    if (step.kind !== 'draft') return;
    for (const format of ['json', 'markdown'])
      expect(await store.export(format)).not.toMatch(new RegExp(`${store.$draft.get()}|HIDDEN`));
    expect(await store.export('json', { public: true })).not.toMatch(/SECRET|BRIEF|HIDDEN/);
    drafts += 1;
  });
  expect(drafts).toBeGreaterThan(30);
});

it('whoever the list and the hint name as next is who speaks next', async () => {
  const { turns } = await holds(3, (session, outcome) => session.expectTurns(outcome));
  expect(turns).toBeGreaterThan(200);
});
