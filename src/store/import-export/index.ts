import {
  authorsFieldsOf,
  branchTo,
  countDeleted,
  contentOf,
  EMPTY_STATE,
  EVERY_DEPTH,
  mapAllFiles,
  PAGE_SIZE,
  repairHead,
  withCallsEnded,
  type Agent,
  type Edit,
  type Head,
  type Message,
} from '../../core/index.js';
import { identify } from '../agent-input.js';
import type { Conversation } from '../conversation.js';
import { loadFile } from '../files.js';
import type { ExportOptions } from '../types/index.js';
import { readFile, writeFile } from './file.js';
import { publicVersion } from './public.js';
import { writeTranscript } from './transcript.js';

export { writeFile };

/** An avatar that the browser would fetch. */
const REMOTE_AVATAR = /^(?!data:image\/).*(\/|\.\w{3,4}$|^blob:)/is;

/** No turn goes with a file, so a reply in progress is interrupted there. */
function atRest(message: Message, { live }: Conversation, isLive: boolean): Message {
  if (message.status !== 'streaming') return message;
  const content = isLive && contentOf(withCallsEnded(live.atomOf(message.id).get()));
  return { ...message, ...content, status: 'interrupted' };
}

export async function exportConversation(
  conversation: Conversation,
  format: string,
  options?: ExportOptions,
): Promise<string> {
  if (format !== 'json' && format !== 'markdown') {
    throw new RangeError(`Unknown export format "${format}". Use one of: json, markdown.`);
  }
  const { ledger } = conversation;
  // The head and the unsaved messages are taken in the same moment.
  const [head, records] = await ledger.queue.run(() =>
    Promise.all([ledger.shown.head, ledger.readMessages(0, EVERY_DEPTH)]),
  );
  const liveIds = conversation.head.job?.turns.flatMap(({ messageIds }) => messageIds) ?? [];
  const messages = records.map((message) => atRest(message, conversation, liveIds.includes(message.id)));
  const file = options?.public ? publicVersion(head, branchTo(messages, head.leafId, 0)) : { head, messages };
  if (format === 'markdown') return writeTranscript(file.head, branchTo(file.messages, file.head.leafId, 0));
  const whole = await mapAllFiles(file, (part) => loadFile(conversation, part));
  return writeFile(options?.public ? { ...whole.head, stats: undefined } : whole.head, whole.messages);
}

/** A file decides nothing that only the author may, such as where requests go: that stays as this page has it for the agent with the same id. */
function withOwnAddresses(agent: Agent, own: Partial<Agent> | undefined): Agent {
  const avatar = REMOTE_AVATAR.test(agent.avatar ?? '') ? own?.avatar : agent.avatar;
  const fields = Object.entries({ ...agent, ...authorsFieldsOf(own), avatar, backend: (own ?? agent).backend });
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined)) as unknown as Agent;
}

/** Checks an export, and gives the edit that swaps it in. */
export function replacementFrom(conversation: Conversation, json: string): Extract<Edit, { type: 'replace' }> {
  const { messages: records, ...file } = readFile(json);

  const known = [...identify(conversation.settings.agents ?? []), ...conversation.head.agents];
  const own = new Map(known.map((agent) => [agent.id, agent]));
  const messages = records.map((message) => atRest(message, conversation, false));
  const imported: Head = {
    ...EMPTY_STATE.head,
    ...file,
    agents: file.agents.map((agent) => withOwnAddresses(agent, own.get(agent.id))),
    hasDeleted: messages.some(({ deleted }) => deleted),
    deletedCount: countDeleted(branchTo(messages, file.leafId, 0)) || undefined,
    // Opening a file starts no request.
    waiting: file.waiting.map((message) => ({ ...message, waitsFor: 'person', owner: conversation.owner })),
    run: file.run?.status === 'running' ? { ...file.run, status: 'ended', reason: 'interrupted' } : file.run,
  };
  const head = repairHead(imported, conversation.modeNamed(imported.mode));
  const thread = branchTo(messages, head.leafId, Math.max(0, head.length - PAGE_SIZE));
  return { type: 'replace', head, messages, thread };
}

export async function importConversation(conversation: Conversation, json: string): Promise<void> {
  await conversation.request(replacementFrom(conversation, json));
}
