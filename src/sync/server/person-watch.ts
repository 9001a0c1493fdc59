import { HEARTBEAT_MS } from '../../protocol/index.js';
import type { Conversation } from '../../store/index.js';
import { isRefusal, type ServerApi } from './api.js';
import { credentialsOf, type Writer } from './writers.js';

const LOOK_MS = 2000;

export interface PersonHooks {
  /** Who the server has last said is here. */
  personId(): string | undefined;
  onDoubt(): void;
}

/**
 * Notices that someone else is at the page, which an open stream cannot tell: it goes on under the credentials that it
 * began with. Headers are compared in the page. A cookie is out of a script's reach, so there the server has to be asked.
 */
export function watchPerson(conversation: Conversation, api: ServerApi, hooks: PersonHooks): void {
  const { id, lifetime, $settings } = conversation;
  const { signal } = lifetime;
  const readCredentials = credentialsOf(api, (value) => value);
  // A function that fails to give headers fails the next request too, which says so.
  const read = (before?: Writer): Promise<Writer> => readCredentials().catch(() => before);
  let seen = read();
  let isLooking = false;

  async function ask(): Promise<void> {
    const known = hooks.personId();
    if (!known) return;
    const isOther = await api
      .ask<{ personId: string }>('person', { query: { conversation: id } })
      .then(({ personId }) => personId !== known, isRefusal);
    if (isOther && known === hooks.personId()) hooks.onDoubt();
  }

  async function look(): Promise<void> {
    if (isLooking) return;
    isLooking = true;
    const before = await seen;
    const now = await (seen = read(before));
    isLooking = false;
    if (now === before) return;
    if (hooks.personId()) await ask();
    else if (conversation.$link.get() === 'refused') hooks.onDoubt();
  }

  const isOutOfSight = (): boolean => !!globalThis.document && (document.hidden || !conversation.isShown());
  const every = (ms: number, check: () => Promise<void>): void => {
    const timer = setInterval(() => isOutOfSight() || void check(), ms);
    signal.addEventListener('abort', () => clearInterval(timer));
  };

  if (signal.aborted) return;
  $settings.listen(({ headers }, before) => headers === before?.headers || void look());
  every(LOOK_MS, look);
  if (!globalThis.document) return;
  every(HEARTBEAT_MS, ask);
  addEventListener('focus', () => isOutOfSight() || void ask(), { signal });
  document.addEventListener('visibilitychange', () => isOutOfSight() || void ask(), { signal });
}
