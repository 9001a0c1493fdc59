import type { Agent } from '../../../core/index.js';
import type { ConversationStore } from '../../../store/index.js';

/** Where an agent's requests go. Empty for the conversation's own backend. */
export type Route = Pick<Agent, 'backend' | 'endpoint'>;

export const isSameRoute = (first: Route, second: Route): boolean =>
  first.backend === second.backend && first.endpoint === second.endpoint;

/** The places that the page's author has set up. A backend that agents reach at an address is offered with it. */
export function routesOf(store: ConversationStore, edited?: Agent): Route[] {
  const { adapter, adapters = {}, agents = [] } = store.$settings.get();
  const inUse = [...agents, ...store.$agents.get()].filter(({ backend }) => (backend ? adapters[backend] : adapter));
  const unused = Object.keys(adapters).filter((name) => !inUse.some(({ backend }) => backend === name));
  const all: Route[] = [
    ...(adapter ? [{}] : []),
    ...inUse,
    ...unused.map((backend) => ({ backend })),
    ...(edited ? [edited] : []),
  ];
  return all
    .filter((route, index) => all.findIndex((other) => isSameRoute(other, route)) === index)
    .map(({ backend, endpoint }) => ({ backend, endpoint }));
}

/** Only the host of an address is shown, since the rest may hold a key. */
export function describeRoute({ backend, endpoint = '' }: Route): string {
  return [backend, URL.canParse(endpoint) && new URL(endpoint).host].filter(Boolean).join(' · ');
}
