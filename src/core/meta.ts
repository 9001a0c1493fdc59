import type { Json, Message, Meta } from './types/index.js';

/** The length as JSON of one message's `meta`; on the server, of what is shared and of each person's own. */
export const MAX_META_LENGTH = 16_000;

export interface Annotation {
  /** `null` removes a key. */
  meta: Meta;
  /** Set by the server: whose own keys these are, except for `sharedKeys`. */
  personId?: string;
  sharedKeys?: readonly string[];
}

function merged<Value extends Json>(
  before: Readonly<Record<string, Value>> | undefined,
  entries: readonly (readonly [string, Value | null | undefined])[],
): Record<string, Value> | undefined {
  const all = new Map([...Object.entries(before ?? {}), ...entries]);
  const kept = [...all].filter((entry): entry is [string, Value] => entry[1] !== null && entry[1] !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

function ownMeta({ metaByPerson = {} }: Message, personId: string): Meta | undefined {
  return Object.hasOwn(metaByPerson, personId) ? metaByPerson[personId] : undefined;
}

export function annotated(message: Message, { meta, personId, sharedKeys = [] }: Annotation): Message {
  const entries = Object.entries(meta);
  if (personId === undefined) return { ...message, meta: merged(message.meta, entries) };
  const shared = entries.filter(([key]) => sharedKeys.includes(key));
  const own = entries.filter(([key]) => !sharedKeys.includes(key));
  return {
    ...message,
    meta: merged(message.meta, shared),
    metaByPerson: merged(message.metaByPerson, [[personId, merged(ownMeta(message, personId), own)]]),
  };
}

/** What one person is given as `meta`: their own keys and the shared ones. */
export function metaFor(message: Message, personId: string): Meta | undefined {
  return merged(ownMeta(message, personId), Object.entries(message.meta ?? {}));
}

export function isMetaWithinLimit({ meta = {}, metaByPerson = {} }: Message): boolean {
  return [meta, ...Object.values(metaByPerson)].every((each) => JSON.stringify(each).length <= MAX_META_LENGTH);
}

export type Rating = 'up' | 'down';

export const MAX_RATING_COMMENT = 2000;

/** A page may have put anything under these keys. */
export function ratingOf({ meta = {} }: Pick<Message, 'meta'>): { rating?: Rating; comment?: string } {
  const { rating, ratingComment: comment } = meta;
  if (rating !== 'up' && rating !== 'down') return {};
  return { rating, comment: typeof comment === 'string' ? comment : undefined };
}
