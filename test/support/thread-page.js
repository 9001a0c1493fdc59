export const THREAD_PAGE = `<script type="module">
  import { createConversationStore } from '/dist/agent-roundtable.js';
  window.createConversationStore = createConversationStore;
</script>`;

/**
 * Runs in `THREAD_PAGE`. Shows a panel with `length` messages, each starting with its number, and sets `store`, `panel`,
 * `thread` and `inView()`. The backend waits: `step('text')` sends text, `step()` ends the reply, `step(error)` fails it.
 */
export async function showThread(length) {
  const extras = ['', '\n\n- one\n- two\n- three', '\n\n| a | b |\n|---|---|\n| 1 | 2 |', '\n\n```js\nlet a = 1;\n```'];
  const messages = Array.from({ length }, (_, index) => {
    const answer = `${'Some **words** of an answer. '.repeat(1 + (index % 13))}${extras[(index >> 1) % 4]}`;
    return index % 2
      ? { role: 'agent', agentId: 'atlas', text: `#${index} ${answer}` }
      : { role: 'user', text: `#${index} A question?` };
  });
  let feed;
  const events = new ReadableStream({ start: (controller) => (feed = controller) }).getReader();
  async function* respond() {
    for (let next; (next = (await events.read()).value);) {
      if (next instanceof Error) throw next;
      yield typeof next === 'string' ? { type: 'text', text: next } : next;
    }
  }
  const agents = ['Atlas', 'Birch'].map((name) => ({ id: name.toLowerCase(), name }));
  const store = window.createConversationStore({ agents, messages, adapter: { respond } });
  const panel = Object.assign(document.createElement('conversation-panel'), { store });
  panel.style.cssText = 'max-width: 720px; height: 560px';
  document.body.append(panel);
  await Promise.all([store.ready, panel.updateComplete]);

  const thread = panel.shadowRoot.querySelector('[role=log]');
  /** The numbers of the messages on screen. */
  const inView = () => {
    const view = thread.getBoundingClientRect();
    return [...thread.querySelectorAll('[part~=message]')]
      .filter(
        (each) => each.getBoundingClientRect().bottom > view.top && each.getBoundingClientRect().top < view.bottom,
      )
      .map((each) => parseInt(each.querySelector('[part=body]').textContent.slice(1)));
  };
  Object.assign(window, { store, panel, thread, inView, step: (next) => feed.enqueue(next) });
  while (length && !inView().includes(length - 1)) await new Promise(requestAnimationFrame);
}
