import { withPath } from '../../http/index.js';

/** A route of an OpenAI-style API, whose endpoint is an origin, a base URL or the URL of one of its routes. */
export function openAIRoute(endpoint: URL, route: string): URL {
  return withPath(
    endpoint,
    (path) => `${path ? path.replace(/\/(chat\/completions|responses)$/, '') : '/v1'}/${route}`,
  );
}
