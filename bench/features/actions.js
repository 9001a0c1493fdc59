// These functions also run in a page, so each stands alone.

/** Seven agents and a thread in several scripts. */
export function seed(length) {
  const agents = ['Ольга', 'Søren', '美咲', 'Thabo', 'نور', 'Iñaki', 'Wren'].map((name, index) => ({
    id: `a${index}`,
    name,
  }));
  const phrases = [
    'Цена _слишком_ высока 🙂. ',
    '在庫は`sku_42`です。',
    '[Quelle](https://example.com) zählt. ',
    'لا أوافق. ',
  ];
  const messages = Array.from({ length }, (_, index) => {
    const text = `${index}: ${phrases[index % 4].repeat(1 + ((index * 7) % 11))}`;
    return index % 3 ? { role: 'agent', agentId: `a${index % 7}`, text } : { role: 'user', text };
  });
  return { agents, messages };
}

/** The median time of each feature, from the call until it is stored and `shown()` has resolved. */
export async function timeActions(store, shown = () => {}) {
  const last = () => store.$messages.get().at(-1);
  const inMode = (mode, act) => async () => {
    store.setChatMode(mode);
    await act();
    store.setChatMode('round-robin');
  };
  const file = { type: 'file', name: 'notes.txt', mediaType: 'text/plain', content: 'Строка\n'.repeat(10_000) };
  let json;
  const actions = {
    'A turn': () => store.send('Что дальше?'),
    'A mention': () => store.send('@美咲 お願いします'),
    'A whisper': () => store.send('Between us', { to: ['a3'] }),
    'An attachment': () => store.send('Read this', { files: [file] }),
    'A council of seven': inMode('council', () => store.send('All of you')),
    'A run of five turns': () => store.run({ turns: 5 }),
    'A summary': () => store.summarize('a1'),
    Regenerating: () => store.regenerate(last().id),
    'Another version': () => store.showVersion(last().id, last().versions.find(({ id }) => id !== last().id).id),
    'What an agent saw': () => store.briefingOf(last().id),
    'Leaving out': () => store.excludeMessage(last().id, !last().excluded),
    Editing: () => store.editMessage(last().id, `${last().text}!`),
    Deleting: () => store.deleteMessage(store.$messages.get().findLast((each) => !each.deleted && !each.versions).id),
    'Muting and moving': () => (
      store.muteAgent('a6', !store.$agents.get().some(({ muted }) => muted)),
      store.moveAgent('a2', 5)
    ),
    'Loading earlier': () => store.loadEarlier(100),
    'Export as Markdown': () => store.export('markdown'),
    'Export as JSON': async () => (json = await store.export('json')),
    Import: () => store.import(json),
  };
  const medians = {};
  for (const [name, act] of Object.entries(actions)) {
    const times = [];
    for (let run = 0; run < 3; run++) {
      const start = performance.now();
      await act();
      while (store.$save.get() === 'saving') await new Promise((resolve) => setTimeout(resolve));
      await shown();
      times.push(performance.now() - start);
    }
    const problem = store.$notices.get()[0]?.detail ?? last().error;
    if (problem) throw new Error(`${name}: ${problem}`);
    medians[name] = times.sort((first, second) => first - second)[1];
  }
  return medians;
}

/** A backend that answers at once, and never twice alike. */
export function quickAdapter() {
  return {
    async *respond() {
      for (let word = 0; word < 60; word++) yield { type: 'text', text: `${Math.random().toString(36).slice(2, 8)} ` };
    },
  };
}
