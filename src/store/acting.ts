/** How an action makes its change: checked, in the person's name, and in the order in which it was asked for. */
import { throwIfRefused, type Edit } from '../core/index.js';
import type { Conversation } from './conversation.js';
import type { Audience } from './types/index.js';

/** For an action that returns at once. It throws if the change is refused as things stand. */
export function makeChange(conversation: Conversation, edit: Edit): void {
  throwIfRefused(conversation.check(edit));
  void conversation.order.run(() => conversation.dispatch(edit, { actor: conversation.actor }));
}

/** For an action that depends on what is stored. */
export async function whenLoaded<Result>(
  { order, ledger }: Conversation,
  ready: Promise<void>,
  act: () => Result | Promise<Result>,
): Promise<Result> {
  return order.run(act, () => (ledger.isLoaded ? undefined : ready));
}

/** Whom a request is for, if not for everyone: those whom it names, or else those to whom the composer whispers. */
export function audienceOf({ settings }: Conversation, { to = settings.draftTo }: Audience = {}): string[] | undefined {
  return to ? [...new Set(to)] : undefined;
}
