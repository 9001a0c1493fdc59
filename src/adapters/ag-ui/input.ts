import { v5 } from 'uuid';
import {
  chatHistory,
  isPicture,
  outputInstruction,
  type Part,
  type PromptEntry,
  type SeenMessage,
  type ToolPart,
  type Turn,
} from '../../core/index.js';
import { base64Of, callsIn, functionCall, openedWith, resultText } from '../kit/index.js';
import { payloadOf, resumeWith, type Answers, type Withdrawal } from './interrupts.js';
import type { InputMessage } from './message.js';
import { withSealed } from './sealed-reasoning.js';
import { readThreadState } from './thread-state.js';

/** The same for the same text, on any device. */
export const uuidOf = (text: string): string => v5(new TextEncoder().encode(text), v5.URL);

/** The backend's ids for the message that made a call, and for the one with its result, and what it asked. */
export type CallEcho = { messageId?: string; resultId?: string; answers?: Answers; isCall?: boolean };

export const echoOf = ({ echo }: ToolPart): CallEcho => (echo ?? {}) as CallEcho;

/** A backend that keeps history merges what it is sent by id, so its own replies go back under its own ids. */
function underBackendIds(messages: readonly SeenMessage[], authorId?: string): SeenMessage[] {
  return messages.map((message) => {
    const { backendId, agentId } = message;
    return backendId && (!authorId || agentId === authorId) ? { ...message, id: backendId } : message;
  });
}

function toMessage({ id, role, text, images }: PromptEntry): InputMessage {
  const pictures = images.map(({ url, mediaType: mimeType }) => {
    const data = base64Of(url);
    return { type: 'image', source: { type: data ? 'data' : 'url', value: data ?? url, mimeType } };
  });
  return { id, role, content: role === 'user' && images.length > 0 ? [{ type: 'text', text }, ...pictures] : text };
}

/** What an entry merges changes as the history is trimmed, and a backend takes new text under a known id for an edit. */
function underOwnId(entry: PromptEntry): PromptEntry {
  return entry.role === 'user' ? { ...entry, id: uuidOf(entry.id + entry.text) } : entry;
}

/** Two replies of the agent in a row stay two messages, with the cue between them that led to the second. */
function agentHistory({ quoted, ...turn }: Turn): InputMessage[] {
  const { agent, messages } = turn;
  const renamed = underBackendIds(messages, agent.id);
  const entries: PromptEntry[][] = [];
  let start = 0;
  messages.forEach(({ id, agentId }, index) => {
    if (agentId !== agent.id || messages[index - 1]?.agentId !== agent.id) return;
    entries.push(
      chatHistory({ ...turn, id, messages: renamed.slice(start, index), task: undefined, output: undefined }),
    );
    start = index;
  });
  entries.push(chatHistory({ ...turn, messages: renamed.slice(start) }));
  // Each later stretch begins with a cue to open the conversation, which is open already.
  const history = entries.flatMap((stretch, index) => stretch.slice(index > 0 ? 1 : 0));
  // LangGraph, CrewAI, Mastra and Pydantic AI all drop a client's system message.
  const opened = openedWith(turn.instructions, history);
  // It is not sent again, so it must not be part of a message that is. Some backends answer only the last one.
  const data: PromptEntry[] = quoted ? [{ id: `${turn.id}-quoted`, role: 'user', text: quoted, images: [] }] : [];
  return opened
    .toSpliced(-1, 0, ...data)
    .map(underOwnId)
    .map(toMessage);
}

/** A backend that runs the whole team gets every message as it was written, under its author's name. */
function teamHistory({ id, messages, quoted, task, output }: Turn): InputMessage[] {
  const history = underBackendIds(messages).map(({ id, role, name, text, files = [] }) => {
    const documents = files.flatMap((file) => (isPicture(file) ? [] : `[${file.name}]\n${file.content}`));
    const images = files.filter(isPicture);
    const content = [text, ...documents].join('\n\n');
    return { ...toMessage({ id, role: role === 'agent' ? 'assistant' : role, text: content, images }), name };
  });
  const cue = [quoted, task, outputInstruction(output)].filter(Boolean).join('\n\n');
  return cue ? [...history, { id: `${id}-cue`, role: 'user', content: cue }] : history;
}

/** An interrupt that is not about a tool call is shown as a call whose id is the interrupt's own. */
const isRealCall = (call: ToolPart): boolean => call.id !== call.approvalId || !!echoOf(call).isCall;

/** Sorts what a request produced into the backend's messages. Text belongs to the message of the next call. */
function byMessage(step: readonly Part[], fallbackId: string): Map<string, { text: string; calls: ToolPart[] }> {
  const messages = new Map<string, { text: string; calls: ToolPart[] }>();
  const calls = callsIn(step);
  let passedCalls = 0;
  for (const part of step) {
    const call = calls[passedCalls] ?? calls.at(-1);
    const id = (call && echoOf(call).messageId) || fallbackId;
    const message = messages.get(id) ?? { text: '', calls: [] };
    messages.set(id, message);
    if (part.type === 'text') message.text += part.text;
    if (part !== call) continue;
    passedCalls += 1;
    if (isRealCall(call)) message.calls.push(call);
  }
  return messages;
}

function stepMessages(step: readonly Part[], fallbackId: string, isLast: boolean): InputMessage[] {
  return [...byMessage(step, fallbackId)].flatMap(([id, { text, calls }]) => {
    if (!text && calls.length === 0) return [];
    // The backend answers an interrupted call itself, once it has the person's decision.
    const answered = calls.filter((call) => !(isLast && call.approvalId));
    const toolCalls = calls.length > 0 ? calls.map(functionCall) : undefined;
    return [
      { id, role: 'assistant', content: text || undefined, toolCalls },
      ...answered.map((call) => ({
        id: echoOf(call).resultId ?? `${fallbackId}-${call.id}`,
        role: 'tool',
        toolCallId: call.id,
        content: resultText(call),
      })),
    ];
  });
}

export function messagesFor(turn: Turn, directsTurns: boolean): InputMessage[] {
  const { id, threadId, instructions, steps } = turn;
  // The instructions are those of one agent, which a team's backend has not necessarily chosen.
  const system =
    instructions && !directsTurns ? [{ id: `${threadId}-system`, role: 'system', content: instructions }] : [];
  const messages = [
    ...system,
    ...(directsTurns ? teamHistory(turn) : agentHistory(turn)),
    ...steps.flatMap((step, index) => stepMessages(step, `${id}-${index}`, index === steps.length - 1)),
  ];
  // Some backends number their messages afresh in each run, and no two may share an id.
  const lastPlaces = new Map(messages.map(({ id }, index) => [id, index]));
  const distinct = messages.map((message, index) =>
    lastPlaces.get(message.id) === index ? message : { ...message, id: `${message.id}-${index}` },
  );
  return withSealed(distinct, readThreadState(turn.state).sealed);
}

/** The person's answers to the interrupts of the last run. Any that a stopped or failed turn left open is withdrawn. */
export function resumesFor(turn: Turn): Withdrawal[] {
  const answered = callsIn(turn.steps.at(-1) ?? []).flatMap((call) => {
    const { answers = {} } = echoOf(call);
    return call.approvalId
      ? { resume: resumeWith(call.approvalId, payloadOf(call, answers)), isLegacy: answers.isLegacy }
      : [];
  });
  return answered.length > 0 ? answered : readThreadState(turn.state).withdrawals;
}
