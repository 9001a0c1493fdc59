import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createConversationStore } from '../../src/entries/store.js';
import { memoryStorage } from '../../src/storage/memory.js';
import { settled } from '../support/conversation.js';
import { CAST, MODES, randomSteps, Session } from '../support/random-conversation.js';

/** Plays random steps on a store that is reloaded from memory, and adds up what was checked. */
async function holds(seed, afterStep) {
  const checked = { turns: 0, secrets: 0 };
  const property = fc.asyncProperty(fc.constantFrom(...MODES), randomSteps(), async (mode, steps) => {
    const session = new Session();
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

it('no whisper or draft reaches a request or a public message outside its audience', async () => {
  const { secrets } = await holds(1, (session, outcome) => session.expectPrivacy(outcome));
  expect(secrets).toBeGreaterThan(300);
}, 60_000);

it('no export holds a draft', async () => {
  let drafts = 0;
  await holds(2, async (session, { step, store }) => {
    if (step.kind !== 'draft') return;
    for (const format of ['json', 'markdown']) expect(await store.export(format)).not.toContain(store.$draft.get());
    drafts += 1;
  });
  expect(drafts).toBeGreaterThan(30);
}, 60_000);

it('whoever the list and the hint name as next is who speaks next', async () => {
  const { turns } = await holds(3, (session, outcome) => session.expectTurns(outcome));
  expect(turns).toBeGreaterThan(200);
}, 60_000);
