import type { Adapter, Agent, Json } from '../../core/index.js';
import { isLoopback, parseEndpoint, type HttpOptions } from '../../http/index.js';

export interface HttpAdapterOptions extends HttpOptions {
  /** For agents that name none. */
  model?: string;
  /** More fields for each request's body. They replace the adapter's own, and `undefined` removes one. */
  body?: Readonly<Record<string, Json | undefined>>;
}

export function endpointFor(agent: Agent, options: HttpAdapterOptions): URL {
  return parseEndpoint(agent.endpoint?.trim() || options.endpoint);
}

export function modelFor(agent: Pick<Agent, 'model'>, options: HttpAdapterOptions): string | undefined {
  return agent.model?.trim() || options.model?.trim() || undefined;
}

/** The members that all HTTP adapters share. */
export function httpTraits(options: HttpAdapterOptions): Omit<Adapter, 'respond'> {
  return {
    model: modelFor({}, options),
    needsNetwork(agent) {
      try {
        return !isLoopback(endpointFor(agent, options));
      } catch {
        // Let the turn start, so that it says what is wrong with the endpoint.
        return false;
      }
    },
    refusesFile: ({ name, mediaType, content }) =>
      content !== undefined || /^image\/(png|jpeg|gif|webp)$/i.test(mediaType)
        ? undefined
        : `${name} is not text or a PNG, JPEG, GIF or WebP image.`,
  };
}
