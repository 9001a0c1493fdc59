import { createConversationStore } from '../../src/entries/store.js';

const capital = (id) => id[0].toUpperCase() + id.slice(1);

/** Lets everything that needs no timer run to its end. */
export const settled = () => new Promise((resolve) => setImmediate(resolve));

/** An adapter that answers at once with `script(turn, count)`: a text, or a list of texts, events and errors. */
export function scripted(script = (turn, count) => `Reply ${count} from ${turn.agent.id}`, extra = {}) {
  const turns = [];
  return {
    turns,
    async *respond(turn) {
      turns.push(turn);
      for (const item of [await script(turn, turns.length)].flat()) {
        if (item instanceof Error) throw item;
        yield typeof item === 'string' ? { type: 'text', text: item } : item;
      }
    },
    ...extra,
  };
}

/** An adapter whose replies the test writes and ends by hand. */
export function puppet() {
  const requests = [];
  const open = () => requests.filter((request) => !request.ended && !request.signal.aborted);
  const feed = async (item, agentId) => {
    await settled();
    const request = open().find(({ turn }) => !agentId || turn.agent.id === agentId);
    if (!request) throw new Error(`No reply of ${agentId ?? 'any agent'} is open.`);
    request.push(item);
    await settled();
  };
  return {
    requests,
    open,
    say: (text, agentId) => feed([text], agentId),
    finish: (text = 'Done.', agentId) => feed([text, null], agentId),
    fail: (message = 'It broke.', agentId) => feed([new Error(message)], agentId),
    async *respond(turn, { signal }) {
      const queue = [];
      let wake;
      const push = (items) => {
        queue.push(...items);
        request.ended ||= items.some((item) => item === null || item instanceof Error);
        wake?.();
      };
      const request = { turn, signal, push };
      requests.push(request);
      for (;;) {
        while (queue.length === 0) await new Promise((resolve) => (wake = resolve));
        const item = queue.shift();
        if (item === null) return;
        if (item instanceof Error) throw item;
        yield typeof item === 'string' ? { type: 'text', text: item } : item;
      }
    },
  };
}

export function conversationWith(agents = ['ada', 'bo', 'cy'], options = {}) {
  return createConversationStore({
    agents: agents.map((agent) => (typeof agent === 'string' ? { id: agent, name: capital(agent) } : agent)),
    adapter: scripted(),
    ...options,
  });
}

export const replies = (store) => store.$messages.get().filter(({ role }) => role === 'agent');
export const speakers = (store) => replies(store).map(({ agentId }) => agentId);
export const rounds = (store) => replies(store).map(({ round }) => round);
export const texts = (store) => store.$messages.get().map(({ text }) => text);
/** The thread in short: what the person wrote, and who answered. */
export const outline = (store) => store.$messages.get().map(({ agentId, text }) => agentId ?? text);
export const enabled = (store) => store.$agents.get().flatMap((agent) => (agent.enabled ? agent.id : []));

export function recordUpdates(store) {
  const updates = [];
  store.subscribeToAgentUpdates(({ agentId, status }) => updates.push(`${agentId} ${status}`));
  return updates;
}

export async function takeTurns(store, count) {
  for (let turn = 0; turn < count; turn++) await store.nextTurn();
}
