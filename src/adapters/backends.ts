import type { Adapter } from '../core/index.js';
import { OnDemand } from '../loading/index.js';
import type { Protocol } from './kit/index.js';
import { httpTraits, type AdapterTraits, type HttpAdapterOptions } from './options.js';
import { quorumTraits } from './quorum/traits.js';

/** What a backend is handed, since a page with a script tag cannot import it. The code loads at the first request. */
export interface BackendKit {
  httpAdapter<WireEvent>(options: HttpAdapterOptions, protocol: Protocol<WireEvent>): Adapter;
  /** The rest of the kit that `agent-roundtable/adapters` exports. */
  load(): Promise<typeof import('./kit/index.js')>;
}

/** Makes the adapter that a `backend` names, from what the page or the server's config says. */
export type Backend = (options: HttpAdapterOptions, kit: BackendKit) => Adapter;

/**
 * An adapter whose code loads when it is first needed. All that the store asks before then is in `traits`, so no answer
 * depends on when the code arrives.
 */
function onDemand<Module>(
  code: OnDemand<Module>,
  create: (module: Module) => Adapter,
  traits: AdapterTraits,
  { listsModels = false, takesCommands = false } = {},
): Adapter {
  let adapter: Adapter | undefined;
  async function load(): Promise<Adapter> {
    const module = await code.require();
    return (adapter ??= create(module));
  }
  const loadAndRespond: Adapter['respond'] = async function* (turn, context) {
    const loaded = await load();
    context.signal.throwIfAborted();
    yield* loaded.respond(turn, context);
  };
  return {
    ...traits,
    prepare: () => void (code.pending && code.load()),
    respond: (turn, context) => adapter?.respond(turn, context) ?? loadAndRespond(turn, context),
    ...(listsModels && { listModels: async (query) => (await load()).listModels?.(query) ?? [] }),
    ...(takesCommands && { command: async (command, state) => (await load()).command?.(command, state) }),
  };
}

const kit = new OnDemand(() => import('./kit/index.js'));
const demo = new OnDemand(() => import('./demo/index.js'));
const openAI = new OnDemand(() => import('./openai/index.js'));
const responses = new OnDemand(() => import('./openai-responses/index.js'));
const anthropic = new OnDemand(() => import('./anthropic/index.js'));
const aiSdk = new OnDemand(() => import('./ai-sdk/index.js'));
const agUi = new OnDemand(() => import('./ag-ui/index.js'));
const quorum = new OnDemand(() => import('./quorum/index.js'));

export const backendKit: BackendKit = {
  httpAdapter: (options, protocol) =>
    onDemand(kit, (code) => code.httpAdapter(options, protocol), httpTraits(options), {
      listsModels: !!protocol.models,
    }),
  load: () => kit.require(),
};

export const BUILT_IN_BACKENDS = {
  demo: () => onDemand(demo, (code) => code.demoAdapter(), { model: 'demo', needsNetwork: () => false }),
  openai: (options) =>
    onDemand(openAI, (code) => code.openAIAdapter(options), httpTraits(options), { listsModels: true }),
  'openai-responses': (options) =>
    onDemand(responses, (code) => code.openAIResponsesAdapter(options), httpTraits(options), { listsModels: true }),
  anthropic: (options) =>
    onDemand(anthropic, (code) => code.anthropicAdapter(options), httpTraits(options), { listsModels: true }),
  'ai-sdk': (options) => onDemand(aiSdk, (code) => code.aiSdkAdapter(options), httpTraits(options)),
  'ag-ui': (options) => onDemand(agUi, (code) => code.agUiAdapter(options), httpTraits(options)),
  quorum: (options) =>
    onDemand(quorum, (code) => code.quorumAdapter(options), quorumTraits(options), { takesCommands: true }),
} satisfies Record<string, Backend>;
