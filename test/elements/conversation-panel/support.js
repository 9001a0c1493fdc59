import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { markdown } from '../../../src/elements/conversation-panel/on-demand.js';
import { createConversationStore } from '../../../src/index.js';

export const AGENTS = ['Atlas', 'Birch', 'Cedar'].map((name) => ({ id: name.toLowerCase(), name }));

/** Only a test that fails waits this long. */
const PATIENCE_MS = 30_000;

export const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export async function frames(count) {
  for (let index = 0; index < count; index++) await frame();
}

export async function until(test) {
  for (const deadline = performance.now() + PATIENCE_MS; performance.now() < deadline;) {
    const result = test();
    if (result) return result;
    await frame();
  }
  throw new Error(`Never became true: ${test}`);
}

/** A backend whose replies the test writes, a piece at a time. */
function puppet() {
  const calls = [];
  let taken = 0;
  const adapter = {
    async *respond(turn, { signal }) {
      let feed;
      const reader = new ReadableStream({ start: (controller) => (feed = controller) }).getReader();
      calls.push({
        turn,
        signal,
        say: (event) => feed.enqueue(typeof event === 'string' ? { type: 'text', text: event } : event),
        end: () => feed.close(),
      });
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        if (next.value instanceof Error) throw next.value;
        yield next.value;
      }
    },
  };
  const nextCall = async () => {
    await until(() => calls[taken]);
    return calls[taken++];
  };
  return { adapter, calls, nextCall };
}

const mounted = [];

export async function unmountAll() {
  for (const { panel, store } of mounted.splice(0)) {
    panel.remove();
    await store.destroy();
  }
}

export async function mount({ restrictions, properties, ...options } = {}) {
  const { adapter, calls, nextCall } = puppet();
  if (restrictions) adapter.restrictions = () => restrictions;
  const store = createConversationStore({ agents: AGENTS, adapter, ...options });
  const panel = document.createElement('conversation-panel');
  Object.assign(panel, { store, ...properties });
  panel.style.cssText = 'width: 600px; height: 500px';
  document.body.append(panel);
  mounted.push({ panel, store });
  await Promise.all([store.ready, markdown.load()]);
  await panel.updateComplete;

  const root = panel.shadowRoot;
  const parts = (name) => [...root.querySelectorAll(`[part~=${name}]`)];
  const part = (name) => parts(name).at(-1);
  const button = (label) => [...root.querySelectorAll('button')].find((each) => textOf(each) === label);
  const say = async (text) => {
    await click(part('composer'));
    await sendKeys({ type: text });
    await sendKeys({ press: 'Enter' });
  };
  /** Lets the next agent give a whole reply. */
  const answer = async (...events) => {
    const call = await nextCall();
    events.forEach(call.say);
    call.end();
    await until(() =>
      store.$messages.get().some((each) => each.turnId === call.turn.id && each.status !== 'streaming'),
    );
    await frames(2);
  };
  const bodies = () => parts('body').map(textOf);
  return { panel, store, root, calls, nextCall, part, parts, button, say, answer, bodies };
}

export const textOf = (element) => element?.textContent.replace(/\s+/g, ' ').trim();

export function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

/** Waits for the element to stop moving, since the press arrives some frames after its place was read. */
export async function click(element) {
  let position;
  while (String(position) !== String((position = middleOf(element)))) await frame();
  await sendMouse({ type: 'click', position });
}

export const distanceFromEnd = (thread) => thread.scrollHeight - thread.clientHeight - thread.scrollTop;

export function isInView(element, thread) {
  const box = element.getBoundingClientRect();
  const view = thread.getBoundingClientRect();
  return box.bottom > view.top && box.top < view.bottom;
}

/** Questions and answers of uneven height, each starting with its number. */
export function history(length) {
  return Array.from({ length }, (_, index) =>
    index % 2
      ? { role: 'agent', agentId: 'atlas', text: `#${index} answer${'\n\nMore to say.'.repeat(index % 5)}` }
      : { role: 'user', text: `#${index} question` },
  );
}

export async function pressShiftEnter() {
  await sendKeys({ down: 'Shift' });
  await sendKeys({ press: 'Enter' });
  await sendKeys({ up: 'Shift' });
}
