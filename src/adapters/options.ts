import { isPicture, type Adapter, type Agent, type RequestFields } from '../core/index.js';
import { BackendError, isLoopback, parseEndpoint, type HttpOptions } from '../http/index.js';
import { problems } from './problems.js';

export interface HttpAdapterOptions extends HttpOptions {
  /** For agents that name none. */
  model?: string;
  /** More fields for each request's body. They replace the adapter's own, and `undefined` removes one. */
  body?: RequestFields;
}

/** What the store asks of an adapter before any turn. */
export type AdapterTraits = Omit<Adapter, 'respond' | 'command' | 'listModels'>;

export function endpointFor(agent: Pick<Agent, 'endpoint'>, options: HttpAdapterOptions): URL {
  return parseEndpoint(agent.endpoint?.trim() || options.endpoint);
}

export function modelFor(agent: Pick<Agent, 'model'>, options: HttpAdapterOptions): string | undefined {
  return agent.model?.trim() || options.model?.trim() || undefined;
}

export function needsNetwork(agent: Pick<Agent, 'endpoint'>, options: HttpAdapterOptions): boolean {
  try {
    return !isLoopback(endpointFor(agent, options));
  } catch (error) {
    // Let the turn start, so that it says what is wrong with the endpoint.
    if (error instanceof BackendError) return false;
    throw error;
  }
}

export function httpTraits(options: HttpAdapterOptions): AdapterTraits {
  return {
    model: modelFor({}, options),
    needsNetwork: (agent) => needsNetwork(agent, options),
    refusesFile: (file) =>
      !isPicture(file) || /^image\/(png|jpeg|gif|webp)$/i.test(file.mediaType)
        ? undefined
        : problems.failure('file-not-sendable', { name: file.name }).error,
  };
}
