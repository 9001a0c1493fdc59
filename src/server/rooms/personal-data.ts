import {
  EVERY_DEPTH,
  madeWhole,
  mapAllFiles,
  ratingOf,
  repliesTo,
  settingsTypedBy,
  throwIfRefused,
  type Json,
  type Message,
  type Meta,
  type Rating,
  type SettingPlace,
  type ToolPart,
  type WaitingMessage,
} from '../../core/index.js';
import { conversationIdOf, ownerOf, personIdOf } from '../access/index.js';
import type { Membership } from '../database/index.js';
import type { Room } from './room.js';
import type { Services } from './services.js';
import type { Rooms } from './rooms.js';
import { shownMessage } from './shown-messages.js';

export interface ExportedConversation {
  id: string;
  /** In a shared conversation, only one that they gave it. */
  title?: string;
  isShared: boolean;
  /** Of every branch, with their files. In a shared conversation, only their own and the answers to their whispers. */
  messages: readonly Message[];
  waiting: readonly WaitingMessage[];
  /** In a shared conversation, the calls in the public replies to them, which hold what they entered in forms. */
  toolCalls: ToolPart[];
  /** What they typed for an agent or a mode, where it still holds. */
  settings: (SettingPlace & { value: Json })[];
  /** What they rated or annotated. */
  ratings: { messageId: string; rating?: Rating; comment?: string; meta: Meta }[];
}

export interface PersonExport {
  id: string;
  conversations: ExportedConversation[];
}

interface Traced {
  personId: string;
  memberships: Membership[];
}

/** The host names an account by its own id, and a visitor by ours. */
async function findPerson({ storage }: Services, id: string): Promise<Traced[]> {
  if (!['string', 'number'].includes(typeof id) || id === '')
    throw new TypeError('Give the id that authorize gave, or the personId of a visitor.');
  const traced = async (personId: string): Promise<Traced> => ({
    personId,
    memberships: await storage.people.membershipsOf(personId),
  });
  const account = await traced(personIdOf(String(id)));
  return account.memberships.length > 0 ? [account] : [account, await traced(String(id))];
}

/** Staff who step into a person's conversation make it neither a shared one nor theirs. */
function isOwn({ originalKey, isStaff, others }: Membership, personId: string): boolean {
  const owner = ownerOf(originalKey);
  return owner ? owner === personId : others.every((other) => other.isStaff && !isStaff);
}

async function exportConversation(
  { storage }: Services,
  membership: Membership,
  personId: string,
): Promise<ExportedConversation> {
  const { key, originalKey } = membership;
  const isShared = !isOwn(membership, personId);
  const isTheirs = (it: { personId?: string }): boolean => it.personId === personId;
  const [head, stored] = [await storage.readHead(key), await storage.readMessages(key, 0, EVERY_DEPTH)];
  stored.sort((first, second) => first.depth - second.depth);
  const shown = (messages: Iterable<Message>): Message[] =>
    [...messages].map((message) => shownMessage(message, { id: personId })).filter(({ deleted }) => !deleted);
  const replies = isShared ? shown(repliesTo(stored, personId)) : [];
  const records = {
    head: { waiting: head?.waiting.filter(isTheirs) ?? [] },
    messages: shown(isShared ? stored.filter(isTheirs) : stored),
  };
  const whole = await mapAllFiles(records, (file) => madeWhole(file, (value) => storage.readFile(key, value)));
  return {
    id: conversationIdOf(originalKey),
    title: !isShared || head?.renamedBy === personId ? head?.title : undefined,
    isShared,
    messages: whole.messages,
    waiting: whole.head.waiting,
    toolCalls: replies.flatMap(({ parts = [] }) => parts.filter((part) => part.type === 'tool')),
    settings: head ? settingsTypedBy(head, personId).map(({ seeded, ...setting }) => setting) : [],
    ratings: stored.flatMap(({ id, metaByPerson }) => {
      const meta = metaByPerson?.[personId];
      return meta ? { messageId: id, ...ratingOf({ meta }), meta } : [];
    }),
  };
}

export async function exportPerson(services: Services, id: string): Promise<PersonExport> {
  const conversations = [];
  for (const { personId, memberships } of await findPerson(services, id))
    for (const membership of memberships) conversations.push(await exportConversation(services, membership, personId));
  return { id, conversations };
}

/** As a change, so that every reader and every other instance follows. */
async function eraseFrom(room: Room, personId: string): Promise<void> {
  const { conversation } = room;
  await room.catchUp();
  await conversation.ledger.loadEarlier(EVERY_DEPTH);
  const records = await conversation.ledger.readMessages(0, EVERY_DEPTH);
  const activeIds = new Set(conversation.state.thread.map(({ id }) => id));
  const otherBranches = records.filter(({ id }) => !activeIds.has(id));
  throwIfRefused(await conversation.dispatch({ type: 'erase-person', personId, otherBranches }));
}

/** Their memberships go last, so that an erasure which fails can be asked for again. */
export async function erasePerson(services: Services, rooms: Rooms, id: string): Promise<void> {
  const { storage } = services;
  for (const { personId, memberships } of await findPerson(services, id)) {
    for (const membership of memberships) {
      const { key, originalKey } = membership;
      if (key !== originalKey || isOwn(membership, personId)) await storage.remove(key);
      else await rooms.use(key, (room) => room.inOrder(() => eraseFrom(room, personId)));
    }
    await storage.people.forget(personId);
  }
}
