import type { SeenCall, SeenMessage } from '../adapter.js';
import { hasRun } from '../tool-calls.js';
import type { FilePart, Message, ToolPart } from '../types/index.js';
import { hears } from '../whispers.js';
import { cutShort } from './size.js';

/** How much of a call's arguments, and of its result, later turns are given. */
const MAX_RECALLED_LENGTH = 20_000;

/** Who is looking. With neither field, that is someone who is given only what every agent may see. */
export interface Viewer {
  agentId?: string;
  joined?: number;
  /** The reply is for everyone, as a summary is, so no whisper may go into it. */
  inPublic?: boolean;
}

export function isPicture({ content, stored }: FilePart): boolean {
  return content === undefined && !stored?.textSize;
}

function filesOf({ role, parts }: Message): FilePart[] | undefined {
  return role === 'user' ? parts?.filter((part) => part.type === 'file') : undefined;
}

function callsOf({ parts = [] }: Message): ToolPart[] {
  return parts.filter((part) => part.type === 'tool').filter(hasRun);
}

function textOf({ parts, text, status, output }: Message): string {
  if (status === 'error') return '';
  if (output !== undefined) return JSON.stringify(output);
  // What was said before and after a tool call must not run together.
  const pieces = parts?.flatMap((part) => ((part.type === 'text' || part.type === 'data') && part.text) || []);
  return pieces?.join('\n\n') ?? text;
}

/** An agent that has taken the id of a removed one does not get that one's reasoning and results. */
export function isAuthor({ agentId, joined }: Viewer, message: Message): boolean {
  return agentId !== undefined && agentId === message.agentId && joined === message.briefing?.joined;
}

export function isVisible(message: Message, viewer: Viewer = {}): boolean {
  const { deleted, excluded, status, audience } = message;
  if (deleted || excluded || status === 'streaming') return false;
  if (audience && (viewer.inPublic || !hears({ id: viewer.agentId, joined: viewer.joined }, message))) return false;
  // The words of a failed reply count for nothing, but what its tools did has happened.
  if (status === 'error') return isAuthor(viewer, message) && callsOf(message).length > 0;
  return /\S/.test(textOf(message)) || !!filesOf(message)?.length || callsOf(message).length > 0;
}

function recalled(value: unknown): string {
  return cutShort(JSON.stringify(value ?? null), MAX_RECALLED_LENGTH);
}

function outcomeOf({ state, output, error }: ToolPart): string {
  if (state === 'done') return recalled(output);
  return state === 'denied' ? 'none, since the user did not allow the call' : `the error ${recalled(error)}`;
}

/** A large result is turned into text once, not in every later turn. */
const wholeCalls = new WeakMap<ToolPart, SeenCall>();

function wholeCall(part: ToolPart): SeenCall {
  const { name, input = {}, shared, state } = part;
  const call = wholeCalls.get(part) ?? {
    name,
    input: recalled(input),
    outcome: outcomeOf(part),
    shared: shared && state === 'done',
  };
  wholeCalls.set(part, call);
  return call;
}

/** A call as the other agents know it. */
export function publicCall({ name, outcome, shared }: SeenCall): SeenCall {
  return shared ? { name, outcome, shared } : { name };
}

export function asSeen(message: Message, viewer: Viewer = {}): SeenMessage {
  const { id, role, agentId, name, round, backendId, reasoning, audience, status } = message;
  const isOwn = isAuthor(viewer, message);
  const seen: SeenMessage = {
    id,
    role,
    agentId,
    name,
    // Shown its own ballots as JSON, a model goes on to answer in JSON.
    text: isOwn && message.phase?.output && status === 'complete' ? message.text : textOf(message),
    round,
    backendId,
    files: filesOf(message),
  };
  const calls = callsOf(message).map(wholeCall);
  if (calls.length > 0) seen.calls = isOwn ? calls : calls.map(publicCall);
  // Reasoning may dwell on a whisper.
  if (reasoning && isOwn && !viewer.inPublic) seen.reasoning = reasoning;
  if (audience || status === 'error') seen.private = true;
  return seen;
}

/** The latest messages that every agent may see, as they see them. */
export function latestPublic(thread: readonly Message[], count: number): SeenMessage[] {
  const visible = thread.slice(-2 * count).filter((message) => isVisible(message));
  return visible.slice(-count).map((message) => asSeen(message));
}

export function countPictures({ files = [] }: SeenMessage): number {
  return files.filter(isPicture).length;
}

/** The messages with a line of text in place of each picture but the latest `count`. */
export function withLatestPictures(messages: readonly SeenMessage[], count = Infinity): SeenMessage[] {
  let surplus = messages.reduce((sum, message) => sum + countPictures(message), 0) - count;
  return messages.map((message) => {
    const { text, files = [] } = message;
    const gone = files.filter(isPicture).slice(0, Math.max(0, surplus));
    if (gone.length === 0) return message;
    surplus -= gone.length;
    const lines = gone.map(({ name }) => `[A picture, ${JSON.stringify(name)}, was attached here. You cannot see it.]`);
    return {
      ...message,
      text: [text, ...lines].filter(Boolean).join('\n\n'),
      files: files.filter((file) => !gone.includes(file)),
    };
  });
}
