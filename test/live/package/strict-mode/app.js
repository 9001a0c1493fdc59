// A React app that counts what happens to it, and whose replies wait for the test. Node renders it too, so it has no JSX.
import { AgentRoundtable, ChatAgent, useAtom, useConversationStore } from 'agent-roundtable/react';
import { Activity, createElement, StrictMode, useEffect, useState } from 'react';

export const probe = { stores: 0, effects: 0, signals: [], updates: [] };

const adapter = () => ({
  async *respond(turn, { signal }) {
    probe.signals.push(signal);
    yield { type: 'text', text: 'One' };
    await new Promise((resolve) => (probe.finishReply = resolve));
    yield { type: 'text', text: ' two' };
  },
});

function Chat() {
  const store = useConversationStore(() => {
    probe.stores++;
    return { messages: [{ role: 'agent', name: 'Ada', text: 'Welcome' }] };
  });
  useEffect(() => void probe.effects++, []);
  const props = {
    store,
    adapter: adapter(),
    prices: { small: { input: 1, output: 2 } },
    onAgentUpdate: ({ detail }) => probe.updates.push(`${detail.agentId} ${detail.status}`),
  };
  const agents = ['Ada', 'Brook'].map((name) => createElement(ChatAgent, { key: name, name }));
  const count = createElement('output', null, useAtom(store.$messages).length);
  return createElement('div', null, createElement(AgentRoundtable, props, agents), count);
}

function Parent() {
  const [{ mode }, setState] = useState({ mode: 'visible' });
  probe.render = (mode) => setState({ mode });
  return mode !== 'removed' && createElement(Activity, { mode }, createElement(Chat));
}

export const app = createElement(StrictMode, null, createElement(Parent));
