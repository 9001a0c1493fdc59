/** A client says what it wants. The server adds what only it knows, or may decide. */
import {
  annotated,
  branchTo,
  failureOf,
  idsOf,
  storedValuesIn,
  mapAllFiles,
  mapFiles,
  type Edit,
  type Head,
  type Message,
} from '../../core/index.js';
import type { ClientChange } from '../../protocol/index.js';
import { readSummariesOf, readVersion, requireMessage, withBackend } from '../../store/index.js';
import { replacementFrom, writeFile } from '../../store/import-export/index.js';
import type { Payer } from '../access/index.js';
import { HttpError } from '../errors.js';
import { problems } from '../problems.js';
import { checkAgentCount, importedAgent, newAgent, updatedProfile } from './agent-limits.js';
import { fileAdmission } from './files.js';
import type { Room } from './room.js';

type Replacement = Extract<Edit, { type: 'replace' }>;

/** They are part of every write and update until they are posted. */
function checkRoomToWait({ conversation: { head }, services }: Room, post: object): void {
  const limit = services.config.limits.bodyBytes;
  const count = head.waiting.length > 0 ? JSON.stringify([head.waiting, post]).length : 0;
  if (count > limit) throw problems.error('server-waiting-too-large', { count, limit });
}

function readReplacement({ conversation }: Room, head: object, messages: readonly object[]): Replacement {
  try {
    return replacementFrom(conversation, writeFile(head as Head, messages as Message[]));
  } catch (error) {
    // Whatever goes wrong here is the file's doing.
    throw new HttpError(422, failureOf(error));
  }
}

/** A file holds one person's view. What was theirs alone in it becomes the importer's alone. */
function asImportedBy(personId: string, { conversation, services }: Room, edit: Replacement): Replacement {
  const { sharedMeta: sharedKeys } = services.config;
  const own = ({ meta, ...message }: Message): Message => {
    const owned = message.audience ? { ...message, personId: message.personId ?? personId } : message;
    return meta ? annotated(owned, { meta, personId, sharedKeys }) : owned;
  };
  checkAgentCount(services, edit.head.agents.length);
  const agents = edit.head.agents.map((agent) => importedAgent(services, conversation.head, agent));
  const waiting = edit.head.waiting.map((message) => ({ ...message, personId: message.personId ?? personId }));
  return {
    ...edit,
    head: { ...edit.head, agents, waiting },
    messages: edit.messages.map(own),
    thread: edit.thread.map(own),
  };
}

/** Also loads the message that the edit is about, which `check` needs. */
export async function completeEdit(room: Room, payer: Payer, { id, context, ...edit }: ClientChange): Promise<Edit> {
  const { conversation, services } = room;
  const { replies, sharedMeta: sharedKeys } = services.config;
  const personId = payer.id;
  const admit = fileAdmission(services, room.key, payer);
  const wholeRound = replies === 'round';
  if ('messageId' in edit && edit.messageId) await requireMessage(conversation, edit.messageId);

  switch (edit.type) {
    case 'send': {
      const { files } = edit.post;
      const post = { ...edit.post, files: files && (await mapFiles(files, admit)), wholeRound };
      checkRoomToWait(room, post);
      return { ...edit, post };
    }
    case 'cancel-waiting': {
      // Its files go back to the writer's composer, which has yet to fetch them.
      const own = conversation.head.waiting.find((post) => post.id === edit.waitingId && post.personId === personId);
      await services.storage.files.hold(room.key, personId, idsOf(storedValuesIn(own?.files)));
      return edit;
    }
    case 'decide':
      checkRoomToWait(room, edit);
      return edit;
    case 'edit':
      return { ...edit, wholeRound };
    case 'annotate':
      return { ...edit, personId, sharedKeys };
    case 'show-version': {
      const { type, messageId, versionId } = edit;
      return { type, messageId, branch: await readVersion(conversation, messageId, versionId) };
    }
    case 'delete':
      return { ...edit, otherBranches: await readSummariesOf(conversation, edit.messageId) };
    case 'add-agent':
      checkAgentCount(services, conversation.head.agents.length + 1);
      return { ...edit, agent: withBackend(conversation, newAgent(services, edit.agent)) };
    case 'update-agent':
      return { ...edit, profile: updatedProfile(services, conversation.head, edit.agentId, edit.profile) };
    case 'replace': {
      const read = await mapAllFiles(readReplacement(room, edit.head, edit.messages), admit);
      const thread = branchTo(read.messages, read.head.leafId, read.thread[0]?.depth ?? 0);
      return asImportedBy(personId, room, { ...read, thread });
    }
    default:
      return edit;
  }
}
