/** What a public export holds. Each list names what may be published, so a new field is private until it is added. */
import {
  BUILT_IN_MODES,
  DECISION_PART,
  EMPTY_STATE,
  isPublic,
  titleFrom,
  type Agent,
  type Ballot,
  type DataPart,
  type Decision,
  type Head,
  type Message,
  type Part,
} from '../../core/index.js';

const AGENT_FIELDS = [
  'id',
  'name',
  'description',
  'side',
  'model',
  'color',
  'avatar',
  'tint',
  'enabled',
  'muted',
  'displayOrder',
  'addedAt',
] as const;
const MESSAGE_FIELDS = [
  'id',
  'role',
  'name',
  'text',
  'round',
  'createdAt',
  'agentId',
  'color',
  'tint',
  'groupId',
  'summary',
  'model',
  'cutOff',
] as const;

function only<Whole extends object, Field extends keyof Whole>(
  whole: Whole,
  fields: readonly Field[],
): Pick<Whole, Field> {
  return Object.fromEntries(
    fields.filter((field) => whole[field] !== undefined).map((field) => [field, whole[field]]),
  ) as Pick<Whole, Field>;
}

/** Without what it cost, which is its text's last paragraph, and without why a backend failed. */
function publicDecision(part: DataPart): DataPart {
  const { usage, requests, ballots, firstBallots, ...rest } = (part.data ?? {}) as Partial<Decision>;
  const shown = (ballot: Ballot): Ballot => (ballot.choice === null ? { ...ballot, reason: '' } : ballot);
  const data = { ...rest, ballots: ballots?.map(shown), firstBallots: firstBallots?.map(shown) };
  return { ...part, data, text: part.text?.replace(/\n\nRequests: .*$/, '') };
}

function publicPart(part: Part): Part[] {
  switch (part.type) {
    case 'text':
      return [only(part, ['type', 'text'])];
    case 'source':
      return [only(part, ['type', 'url', 'title'])];
    case 'file':
      return [only(part, ['type', 'name', 'mediaType', 'url', 'content', 'preview', 'stored'])];
    case 'data':
      return [only(part.name === DECISION_PART ? publicDecision(part) : part, ['type', 'name', 'data', 'text'])];
    default:
      return [];
  }
}

function publicMessages(branch: readonly Message[]): Message[] {
  const messages: Message[] = [];
  /** By the old depth of a procedure's first message, the new one. */
  const starts = new Map<number, number>();
  for (const message of branch) {
    const parts = message.parts?.flatMap(publicPart);
    if (!isPublic(message) || !(message.text || parts?.length)) continue;
    const { procedure, phase } = message;
    if (procedure && !starts.has(procedure.start)) starts.set(procedure.start, messages.length);
    messages.push({
      ...only(message, MESSAGE_FIELDS),
      ...(parts && { parts }),
      ...(procedure && { procedure: { mode: procedure.mode, settings: {}, start: starts.get(procedure.start) ?? 0 } }),
      ...(phase && { phase: only(phase, ['index', 'heading', 'folded', 'sides']) }),
      // Why it failed is the operator's business.
      status: message.status === 'error' ? 'interrupted' : message.status,
      parentId: messages.at(-1)?.id ?? null,
      depth: messages.length,
    });
  }
  return messages;
}

/** The conversation as anyone may read it. `branch` is the active one. */
export function publicVersion(head: Head, branch: readonly Message[]): { head: Head; messages: Message[] } {
  const messages = publicMessages(branch);
  const agents: Agent[] = head.agents.map((agent) => ({ ...only(agent, AGENT_FIELDS), instructions: '' }));
  // The page that shows it need not know a mode of the author's own.
  const mode = BUILT_IN_MODES.some(({ name }) => name === head.mode) ? head.mode : EMPTY_STATE.head.mode;
  // A title that nobody chose may be made from another version of the first message.
  const title = head.renamed ? head.title : titleFrom(messages.find(({ role }) => role === 'user')?.text ?? '');
  const { id: leafId = null, round = 1 } = messages.at(-1) ?? {};
  return {
    head: { ...EMPTY_STATE.head, title, renamed: head.renamed, agents, mode, round, leafId, length: messages.length },
    messages,
  };
}
