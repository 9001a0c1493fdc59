import * as v from 'valibot';
import {
  agentSchema,
  branchTo,
  EMPTY_STATE,
  FORMAT,
  headSchema,
  messageSchema,
  noteOpening,
  type Agent,
  type Head,
  type Message,
} from '../../core/index.js';

/** A depth that would take more missing messages than this is itself damaged. */
const MAX_MISSING = 100_000;

export interface Records {
  head: Head;
  messages: readonly Message[];
}

/** The fields of `record` that fit the schema. */
function soundFields<Type>({ entries }: { entries: v.ObjectEntries }, record: unknown): Partial<Type> {
  const fields = Object.entries(typeof record === 'object' ? (record ?? {}) : {});
  const isSound = ([key, value]: [string, unknown]): boolean =>
    Object.hasOwn(entries, key) && v.is(entries[key] as v.GenericSchema, value);
  return Object.fromEntries(fields.filter(isSound)) as Partial<Type>;
}

function readableMessage(record: unknown, maxDepth: number): Message | undefined {
  const fields = soundFields<Message>(messageSchema, record);
  const { id, text, depth, agentId, audience } = fields;
  if (!id || text === undefined || depth === undefined || depth > maxDepth) return undefined;
  // A whisper that has lost its addressees must not reach everyone.
  if (!audience && (record as Message).audience !== undefined) fields.excluded = true;
  const author = agentId ? ({ role: 'agent', name: agentId } as const) : ({ role: 'user', name: 'User' } as const);
  return { ...author, round: 1, status: 'complete', parentId: null, ...fields, id, text, depth };
}

function readableAgent(record: unknown, place: number): Agent[] {
  const { id, name, ...fields } = soundFields<Agent>(agentSchema, record);
  const defaults = { instructions: '', enabled: false, muted: false, displayOrder: place, addedAt: '', tint: place };
  return id && name ? [{ ...defaults, ...fields, id, name }] : [];
}

/** A lost message keeps its place as a deleted one, so that the depths of the others stay true. */
function gap(id: string, depth: number, round: number): Message {
  return { id, role: 'agent', name: '', text: '', round, status: 'complete', parentId: null, depth, deleted: true };
}

function newest(messages: readonly Message[]): Message | undefined {
  const byAge = (a: Message, b: Message): number =>
    (a.createdAt ?? '').localeCompare(b.createdAt ?? '') || a.depth - b.depth;
  return messages.toSorted(byAge).at(-1);
}

/** Gives every message a parent one level up: its own, a gap in its place, or the likeliest other. */
function link(byId: Map<string, Message>, createId: () => string): void {
  const levels: Message[][] = [];
  const place = (message: Message): Message => {
    (levels[message.depth] ??= []).push(message);
    byId.set(message.id, message);
    return message;
  };
  [...byId.values()].forEach(place);
  for (const first of levels[0] ?? []) first.parentId = null;

  for (let depth = levels.length - 1; depth > 0; depth--) {
    const level = levels[depth] ?? [];
    const parentIds = new Set(level.map(({ parentId }) => parentId));
    for (const message of level) {
      const { parentId, round } = message;
      if (byId.get(parentId ?? '')?.depth === depth - 1) continue;
      const above = levels[depth - 1] ?? [];
      const lostId = parentId && !byId.has(parentId) ? parentId : undefined;
      const likely = lostId ? undefined : (newest(above.filter(({ id }) => !parentIds.has(id))) ?? newest(above));
      message.parentId = (likely ?? place(gap(lostId ?? createId(), depth - 1, round))).id;
    }
  }
}

/** The end of the active branch: the one that the head names, or else the latest. */
function findLeaf(byId: Map<string, Message>, { leafId, length }: Partial<Head>): Message | undefined {
  const messages = [...byId.values()];
  const parentIds = new Set(messages.map(({ parentId }) => parentId));
  const ends = messages.filter(({ id }) => !parentIds.has(id));
  return byId.get(leafId ?? '') ?? newest(ends.filter(({ depth }) => depth + 2 === length)) ?? newest(ends);
}

/** A sound conversation made of all that is readable in a damaged one. Its revision comes after `after`. */
export function rescue(
  damagedHead: unknown,
  records: unknown,
  { after, createId }: { after: number; createId: () => string },
): Records {
  const all: unknown[] = Array.isArray(records) ? records : [];
  const readable = all.flatMap((record) => readableMessage(record, all.length + MAX_MISSING) ?? []);
  const byId = new Map(readable.map((message) => [message.id, message]));
  link(byId, createId);
  const messages = [...byId.values()];
  for (const message of messages.filter(({ versions }) => versions)) {
    const intact = message.versions?.filter(
      ({ id, leafId, length }) => byId.has(id) && byId.get(leafId)?.depth === length - 1,
    );
    message.versions = intact?.some(({ id }) => id === message.id) ? intact : undefined;
  }

  const sound = soundFields<Head>(headSchema, damagedHead);
  const leaf = findLeaf(byId, sound);
  const { agents } = (damagedHead ?? {}) as Partial<Head>;
  const head: Head = {
    ...EMPTY_STATE.head,
    round: leaf?.round ?? 1,
    updatedAt: leaf?.createdAt ?? '',
    ...sound,
    // Without a seed the page's agents count as new, and so come back.
    ...(!sound.agents && {
      agents: Array.isArray(agents) ? agents.flatMap(readableAgent) : [],
      seed: EMPTY_STATE.head.seed,
    }),
    format: FORMAT,
    revision: Math.max(after, sound.revision ?? 0) + 1,
    leafId: leaf?.id ?? null,
    length: leaf ? leaf.depth + 1 : 0,
    hasDeleted: messages.some(({ deleted }) => deleted),
    branchId: createId(),
    backendState: {},
    writes: [],
    opening: undefined,
  };
  for (const message of branchTo(messages, head.leafId, 0)) noteOpening(head, message);
  return { head, messages };
}
