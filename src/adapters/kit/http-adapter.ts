import { chatHistory, isPicture, type Adapter, type PromptEntry, type Turn } from '../../core/index.js';
import { httpClient, requestJson, type Exchange, type HttpRequest } from '../../http/index.js';
import { endpointFor, httpTraits, modelFor, type HttpAdapterOptions } from '../options.js';
import { problems } from '../problems.js';
import { Corrector, type Correction, type RequestBody } from './corrections.js';
import { readReply, type Decoder } from './read-reply.js';
import type { Reply } from './reply.js';

export interface RequestContext {
  /** The agent's endpoint, or else the adapter's. */
  url: URL;
  model?: string;
  /** The turn's messages, as `chatHistory` gives them. */
  history: PromptEntry[];
}

/** `url` is the endpoint unless given. */
export type ProtocolRequest = Partial<Pick<HttpRequest, 'url' | 'headers' | 'keyHeader'>>;

type Post = ProtocolRequest & { body: RequestBody };

/** All that differs between two backends that answer a JSON request with server-sent events, or with JSON. */
export interface Protocol<WireEvent> {
  request(turn: Turn, context: RequestContext): Post | Promise<Post>;
  decode(reply: Reply, turn: Turn): Decoder<WireEvent>;
  /** Tried in order when a request is refused as invalid. */
  corrections?: readonly Correction[];
  /** Where to get `{ data: [{ id }] }`. */
  models?(endpoint: URL): ProtocolRequest;
}

/** JSON has no `undefined`, so in the `body` of a conversation or an agent `null` removes a field too. */
function fieldsOf({ body = {} }: Turn): RequestBody {
  return Object.fromEntries(Object.entries(body).map(([name, value]) => [name, value ?? undefined]));
}

/** Gives a protocol the options that all adapters share: keys, retries, limits, `body` and errors that say what to do. */
export function httpAdapter<WireEvent>(options: HttpAdapterOptions, protocol: Protocol<WireEvent>): Adapter {
  const client = httpClient(options);
  const corrector = new Corrector(protocol.corrections, options.fetch);

  async function post(turn: Turn, signal: AbortSignal, amend = (body: RequestBody) => body): Promise<Exchange> {
    const endpoint = endpointFor(turn.agent, options);
    const context = { url: endpoint, model: modelFor(turn.agent, options), history: chatHistory(turn) };
    const { url = endpoint, body, ...request } = await protocol.request(turn, context);
    const hasPictures = turn.messages.some(({ files }) => files?.some(isPicture));
    const whole = amend({ ...body, ...options.body, ...fieldsOf(turn) });
    return corrector.send(url, whole, turn, (body) => client({ ...request, url, body, hasPictures, signal }));
  }

  const listModels: Adapter['listModels'] = async ({ signal = new AbortController().signal, ...agent } = {}) => {
    const url = endpointFor(agent, options);
    const request = { url, ...protocol.models?.(url), method: 'GET', signal } as const;
    const answer = await requestJson<{ data?: unknown }>(client, request);
    // Ollama without any model says `null`.
    const listed = Array.isArray(answer) ? answer : answer.data === null ? [] : answer.data;
    if (!Array.isArray(listed)) throw problems.error('backend-no-model-list');
    return [
      ...new Set(listed.flatMap((model: { id?: unknown } | null) => (typeof model?.id === 'string' ? model.id : []))),
    ];
  };

  return {
    ...httpTraits(options),
    ...(protocol.models && { listModels }),
    respond: (turn, { signal }) =>
      readReply(
        signal,
        (amend) => post(turn, signal, amend),
        (reply) => protocol.decode(reply, turn),
      ),
  };
}
