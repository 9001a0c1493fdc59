import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { expect } from 'storybook/test';
import type { Adapter, Head, StoreOptions } from '../src/index.js';
import { createConversationStore } from '../src/index.js';
import { memoryStorage } from '../src/entries/storage.js';
import { breakingOff, metered, refusing, server } from './support/backends.js';
import { find, press, sees, send } from './support/play.js';
import { controls, WIDGET } from './support/render.js';
import { ASKED, DISCUSSION, QUESTION, reply } from './support/samples.js';
import { AGENTS, storeWith } from './support/stores.js';

export default { ...WIDGET, title: 'Failures' } satisfies Meta;

/** A turn that fails with `words` in its error, and can be tried again. */
function failure(adapter: Adapter | undefined, words: string): StoryObj {
  return {
    loaders: storeWith({ adapter }),
    async play() {
      await send(QUESTION);
      await sees('error', words);
      await expect(await find('retry')).toBeEnabled();
    },
  };
}

/** A stored discussion whose head reads back with `fields` in it. */
async function storedWith(fields: Record<string, unknown>): Promise<StoreOptions> {
  const storage = memoryStorage();
  const writer = createConversationStore({ agents: AGENTS, messages: DISCUSSION, storage });
  await writer.ready;
  await writer.destroy();
  const head = { ...(await storage.readHead(writer.id)), ...fields } as Head;
  await storage.write(writer.id, {
    head: { ...head, revision: head.revision + 1 },
    messages: [],
    cleared: false,
    changes: [],
  });
  return { storage };
}

const silence: typeof fetch = (_url, request) =>
  new Promise((_resolve, reject) => request?.signal?.addEventListener('abort', reject));

export const WrongKey = failure(refusing(401, 'Incorrect API key provided'), '401');
export const UnknownModel = failure(refusing(404, 'model "small" not found'), 'not found');
export const RateLimited = failure(refusing(429, 'Too many requests', { 'retry-after': '60' }), '60');
export const ContextFull = failure(refusing(400, 'The request exceeds the available context size'), 'context size');
export const ServerError = failure(refusing(503, 'Loading model'), '503');
export const Unreachable = failure(
  server(() => Promise.reject(new TypeError('Failed to fetch'))),
  'CORS',
);
export const TimedOut = failure(server(silence, { timeout: 100 }), '1');
export const ConnectionLost = failure(breakingOff(), 'The connection closed before the reply was complete. Try again.');
export const ErrorInTheStream = failure(breakingOff({ error: { message: 'Out of memory' } }), 'Out of memory');
export const NoBackend = failure(undefined, 'backend');

export const Offline: StoryObj = {
  loaders: storeWith({ adapter: { ...metered, needsNetwork: () => true } }),
  beforeEach() {
    Object.defineProperty(navigator, 'onLine', { value: false, configurable: true });
    return () => void Reflect.deleteProperty(navigator, 'onLine');
  },
  async play() {
    await send(QUESTION);
    await sees('waiting', 'Waiting for the network');
  },
};

export const Interrupted: StoryObj = {
  loaders: storeWith({ messages: [ASKED, reply({ status: 'interrupted' })] }),
  play: () => sees('error', 'Ada'),
};

export const CutOff: StoryObj = {
  loaders: storeWith({ adapter: breakingOff({ choices: [{ delta: {}, finish_reason: 'length' }] }) }),
  async play() {
    await send(QUESTION);
    await sees('note', 'Cut off at the token limit. Ask for the rest, or raise the limit.');
  },
};

export const NobodyPicked: StoryObj = {
  loaders: storeWith({ messages: [ASKED] }),
  async play() {
    await press('agent', 'Ada');
    await sees('notice', 'Brook');
  },
};

export const NoAgents: StoryObj = {
  loaders: storeWith({ agents: [] }),
  play: () => sees('notice', 'No agent can answer yet. Add an agent first.'),
};

export const NotSaved: StoryObj = {
  loaders: storeWith(() => ({
    storage: { ...memoryStorage(), write: () => Promise.reject(new Error('The disk is full.')) },
    messages: [ASKED],
  })),
  async play() {
    await sees('notice', 'The disk is full.');
    await sees('save', 'Not saved');
  },
};

export const DamagedHistory: StoryObj = {
  loaders: storeWith(() => storedWith({ agents: 'damaged' })),
  async play() {
    await sees('notice');
    await sees('body', QUESTION);
  },
};

export const StoredByALaterVersion: StoryObj = {
  loaders: storeWith(() => storedWith({ format: 1000 })),
  async play({ loaded }) {
    await sees('notice');
    await expect(loaded.store.$notices.get()[0].kind).toBe('newer-format');
  },
};

export const WrongMarkup: StoryObj = {
  render: (_args, context) =>
    html`<agent-roundtable class="fills" backend="telepathy" ${controls(context)}>
      <chat-agent name="Ada" temperature="warm"></chat-agent>
      <chat-agent></chat-agent>
    </agent-roundtable>`,
  async play() {
    for (const mistake of ['telepathy', 'warm', '<chat-agent>']) await sees('notice', mistake);
  },
};
