import type { Message } from './types/index.js';

/** `rewrite` is importing, and editing what an agent said. `staff` is taking a conversation over from the agents. */
export type Right = 'speak' | 'manage' | 'rewrite' | 'staff';

export type Rights = Readonly<Record<Right, boolean>>;

/** Those of a person whose conversation is in their own page. */
export const OWNERS_RIGHTS: Rights = { speak: true, manage: true, rewrite: true, staff: false };

/** Who makes a change. */
export interface Actor extends Rights {
  /** Only where several people share a conversation. Without it, everything in the conversation is this person's. */
  id?: string;
  name: string;
  /** The page's own script, which `locked` does not hold, and which may give two agents one name. */
  isScript?: boolean;
}

/** Whether this is part of another person's whisper. */
export function isHiddenFrom(
  { id }: Pick<Actor, 'id'>,
  { audience, personId }: Pick<Message, 'audience' | 'personId'>,
): boolean {
  return !!audience && id !== undefined && personId !== id;
}

/** Whether it is there for everyone to read. */
export function isPublic({ deleted, audience }: Message): boolean {
  return !deleted && !audience;
}
