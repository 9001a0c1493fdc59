import * as v from 'valibot';
import {
  EVERY_DEPTH,
  FORMAT,
  headSchema,
  messageSchema,
  type ConversationStorage,
  type Failure,
  type Head,
  type Message,
} from '../../core/index.js';
import { createId, type Notice } from '../../store/index.js';
import { problems } from './problems.js';
import { rescue, type Records } from './rescue.js';

export interface GuardHooks {
  report(kind: Notice['kind'], failure: Failure): void;
  /** What is read from now on is not what was read before. */
  onRescued(): void;
}

function isHead(head: unknown): head is Head {
  return v.is(headSchema, head) && (head.leafId === null) === (head.length === 0);
}

/** Whether the records between two depths are well-formed, and none is missing that the head or a child names. */
function areWhole(
  records: unknown,
  { leafId, length }: Head,
  from: number,
  to: number,
  wanted: Iterable<string> = [],
): boolean {
  if (!Array.isArray(records) || !records.every((record) => v.is(messageSchema, record))) return false;
  const depths = new Map(records.map(({ id, depth }) => [id, depth]));
  const hasLeaf = length <= from || length > to || depths.get(leafId ?? '') === length - 1;
  return (
    hasLeaf &&
    depths.size === records.length &&
    [...wanted].every((id) => depths.has(id)) &&
    records.every(({ parentId, depth }) =>
      depth === 0 ? parentId === null : depth === from || depths.get(parentId ?? '') === depth - 1,
    )
  );
}

function describeDamage({ messages }: Records, canSetAside: boolean): Failure {
  const what = messages.some(({ deleted }) => !deleted) ? 'history-rescued' : 'history-lost';
  return problems.failure(canSetAside ? what : `${what}-unsaved`);
}

/**
 * Stands between one store and its storage, and lets only sound records through. It checks what is read and no more,
 * until something is wrong: then it reads everything and rescues what it can.
 */
export function guardStorage(storage: ConversationStorage, hooks: GuardHooks): ConversationStorage {
  let lastHead: Head | undefined;
  let isNewer = false;
  /** The parents of the earliest messages read, which a read that ends at `depth` has to bring. */
  let edge: { depth: number; parentIds: string[] } | undefined;
  /** What is shown in place of damaged data that is not set aside yet. */
  let standIn: (Records & { damagedHead: string | undefined }) | undefined;

  async function readUnchecked(id: string): Promise<unknown> {
    const head = await storage.readHead(id);
    isNewer = typeof head?.format === 'number' && head.format > FORMAT;
    if (isNewer) {
      hooks.report('newer-format', problems.failure('newer-format'));
      throw problems.error('would-replace-newer');
    }
    if (standIn?.damagedHead !== JSON.stringify(head)) standIn = undefined;
    return head;
  }

  async function setAside(id: string): Promise<void> {
    // Another store may have got there first.
    await readUnchecked(id);
    if (!standIn) return;
    if (!storage.setAside) throw problems.error('would-replace-damaged');
    await storage.setAside(id, { head: standIn.head, messages: standIn.messages });
    standIn = undefined;
    hooks.onRescued();
  }

  /** Gives the whole conversation, rescued if it has to be. A write between two reads also looks like damage. */
  async function examine(id: string): Promise<Records | undefined> {
    const head = await readUnchecked(id);
    if (head === undefined) return undefined;
    const messages = await storage.readMessages(id, 0, EVERY_DEPTH);
    if (isHead(head) && areWhole(messages, head, 0, EVERY_DEPTH)) return { head, messages };
    const damagedHead = JSON.stringify(head);
    if (damagedHead !== JSON.stringify(await readUnchecked(id))) return examine(id);

    const rescued = rescue(head, messages, { after: lastHead?.revision ?? 0, createId });
    standIn = { ...rescued, damagedHead };
    hooks.report('damaged', describeDamage(rescued, !!storage.setAside));
    // The next write tries again, and reports the failure.
    await setAside(id).catch(() => hooks.onRescued());
    return rescued;
  }

  return {
    async readHead(id) {
      const head = await readUnchecked(id);
      if (standIn) return standIn.head;
      return (lastHead = head === undefined || isHead(head) ? head : (await examine(id))?.head);
    },

    async readMessages(id, from, to) {
      const inRange = ({ depth }: Message): boolean => depth >= from && depth < to;
      if (standIn) return standIn.messages.filter(inRange);
      let records = await storage.readMessages(id, from, to);
      if (!lastHead || !areWhole(records, lastHead, from, to, edge?.depth === to ? edge.parentIds : [])) {
        records = (await examine(id))?.messages.filter(inRange) ?? [];
      }
      if (from <= (edge?.depth ?? from)) {
        const first = records.filter(({ depth }) => depth === from);
        edge = { depth: from, parentIds: first.flatMap(({ parentId }) => parentId ?? []) };
      }
      return records;
    },

    readDraft: async (id) => storage.readDraft?.(id),
    writeDraft: async (id, text) => (isNewer ? undefined : storage.writeDraft?.(id, text)),
    readDraftFiles: async (id) => storage.readDraftFiles?.(id),
    writeDraftFiles: async (id, files) => (isNewer ? undefined : storage.writeDraftFiles?.(id, files)),

    async write(id, commit) {
      if (standIn) await setAside(id);
      const result = await storage.write(id, commit);
      if (result !== 'stored') return result;
      lastHead = commit.head;
      if (commit.cleared) edge = undefined;
      return result;
    },
  };
}
