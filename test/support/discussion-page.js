/**
 * Runs in a page that has `createConversationStore`. Shows a whole widget, as `widget`, with its `store`. The backend's replies have reasoning, a tool
 * call, sources and a file when the question asks about the weather; they never end when it says "slowly".
 */
export async function showDiscussion(mode) {
  const WORDS = {
    atlas: 'Yes, with a **monthly floor**, so that revenue stays predictable.',
    birch: 'A customer whose `retry` loop misfires gets a bill that they never agreed to. Cap it.',
    cedar: 'Both of you assume that small teams grow.',
  };
  async function* respond({ agent, messages, steps, task }, { signal }) {
    const question = messages.at(-1)?.text ?? '';
    if (question.includes('weather') && !steps.length) {
      yield { type: 'reasoning', text: 'The forecast will tell.' };
      yield { type: 'tool', id: 'search', name: 'search', state: 'failed', input: { q: 'Oslo' }, error: 'Timed out.' };
      yield { type: 'tool', id: 'forecast', name: 'forecast', state: 'running', input: { city: 'Oslo', days: 2 } };
      return;
    }
    yield { type: 'text', text: task ? 'All three want a floor and a cap.' : WORDS[agent.id] };
    if (steps.length) {
      yield { type: 'source', url: 'https://example.org/oslo', title: 'Forecast for Oslo' };
      yield { type: 'source', url: 'https://example.com/climate', title: 'Climate normals' };
      yield { type: 'file', name: 'map.png', mediaType: 'image/png', url: `${location.origin}/map.png` };
    }
    if (question.includes('slowly')) await new Promise((resolve) => signal.addEventListener('abort', resolve));
    yield { type: 'usage', inputTokens: 90 * messages.length, outputTokens: 40, cachedTokens: 64 };
  }
  const store = window.createConversationStore({
    mode,
    agents: ['Atlas', 'Birch', 'Cedar'].map((name) => ({ id: name.toLowerCase(), name })),
    adapter: { model: 'small', respond },
    prices: { small: { input: 1, output: 4 } },
    tools: [{ name: 'forecast', description: '', parameters: {}, run: () => ({ celsius: [12, 14] }) }],
  });
  const widget = Object.assign(document.createElement('agent-roundtable'), { store });
  widget.style.height = 'calc(100vh - 16px)';
  document.body.append(widget);
  await store.ready;
  Object.assign(window, { store, widget });
}
