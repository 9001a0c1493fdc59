import type { Turn } from '../../core/adapter.js';
import { joinParts } from '../../core/parts.js';
import { chatHistory, type PromptEntry } from '../../core/prompt.js';
import type { Part, ToolPart } from '../../core/types.js';
import { base64Of, callsIn, functionCall, resultText } from '../shared/steps.js';

export interface InputMessage {
  id: string;
  role: string;
  name?: string;
  content?: unknown;
  toolCalls?: object[];
  toolCallId?: string;
}

function toMessage({ id, role, text, images }: PromptEntry): InputMessage {
  const pictures = images.map(({ url, mediaType: mimeType }) => {
    const data = base64Of(url);
    return { type: 'image', source: { type: data ? 'data' : 'url', value: data ?? url, mimeType } };
  });
  return { id, role, content: role === 'user' && images.length > 0 ? [{ type: 'text', text }, ...pictures] : text };
}

/** A backend that runs the whole team gets every message as it was written, under its author's name. */
function teamHistory({ id, messages, task }: Turn): InputMessage[] {
  const history = messages.map(({ id, role, name, text, files = [] }) => {
    const documents = files.flatMap((file) => (file.content === undefined ? [] : `[${file.name}]\n${file.content}`));
    const images = files.filter((file) => file.content === undefined);
    const content = [text, ...documents].join('\n\n');
    return { ...toMessage({ id, role: role === 'agent' ? 'assistant' : role, text: content, images }), name };
  });
  return task ? [...history, { id: `${id}-cue`, role: 'user', content: task }] : history;
}

/** An interrupt that is not about a tool call is shown as a call whose id is the interrupt's own. */
const isRealCall = ({ id, approvalId }: ToolPart): boolean => id !== approvalId;

function stepMessages(step: readonly Part[], id: string, isLast: boolean): InputMessage[] {
  const calls = callsIn(step).filter(isRealCall);
  const content = joinParts(step, 'text') || undefined;
  if (!content && calls.length === 0) return [];
  // The backend answers an interrupted call itself, once it has the person's decision.
  const answered = calls.filter((call) => !(isLast && call.approvalId));
  return [
    { id, role: 'assistant', content, toolCalls: calls.length > 0 ? calls.map(functionCall) : undefined },
    ...answered.map((call) => ({
      id: `${id}-${call.id}`,
      role: 'tool',
      toolCallId: call.id,
      content: resultText(call),
    })),
  ];
}

export function messagesFor(turn: Turn, directsTurns: boolean): InputMessage[] {
  const { id, threadId, instructions, steps } = turn;
  // The instructions are those of one agent, which a team's backend has not necessarily chosen.
  const system =
    instructions && !directsTurns ? [{ id: `${threadId}-system`, role: 'system', content: instructions }] : [];
  return [
    ...system,
    ...(directsTurns ? teamHistory(turn) : chatHistory(turn).map(toMessage)),
    ...steps.flatMap((step, index) => stepMessages(step, `${id}-${index}`, index === steps.length - 1)),
  ];
}

/** The person's answers to the interrupts of the last run. */
export function resumeFor({ steps }: Turn): object[] | undefined {
  const answers = callsIn(steps.at(-1) ?? [])
    .filter(({ approvalId }) => approvalId)
    .map(({ approvalId, approved = false }) => ({
      interruptId: approvalId,
      status: 'resolved',
      payload: { approved },
    }));
  return answers.length > 0 ? answers : undefined;
}
