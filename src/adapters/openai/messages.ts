import { chatHistory, joinParts, type Part, type PromptEntry, type ToolPart, type Turn } from '../../core/index.js';
import { callsIn, functionCall, resultText, type RequestBody } from '../kit/index.js';
import type { CallEcho } from './calls.js';

type Message = Readonly<Record<string, unknown>>;

const echoOf = (call?: ToolPart): CallEcho => (call?.echo ?? {}) as CallEcho;

function toMessage({ role, text, images }: PromptEntry): Message {
  const pictures = images.map(({ url }) => ({ type: 'image_url', image_url: { url } }));
  return { role, content: role === 'user' && images.length > 0 ? [{ type: 'text', text }, ...pictures] : text };
}

/** A service gets its reasoning back where it put it, since each refuses the others' places. */
function saidIn(step: readonly Part[], { reasoningIn, reasoning_details }: CallEcho): Message {
  const [text, reasoning] = [joinParts(step, 'text'), joinParts(step, 'reasoning')];
  if (reasoningIn !== 'content') {
    return { content: text || null, reasoning_details, ...(reasoningIn && { [reasoningIn]: reasoning }) };
  }
  const thinking = { type: 'thinking', thinking: [{ type: 'text', text: reasoning }] };
  return { content: text ? [thinking, { type: 'text', text }] : [thinking] };
}

/** An earlier request of this turn: what the model said and called, then each call's result. */
function stepMessages(step: readonly Part[]): Message[] {
  const calls = callsIn(step);
  if (calls.length === 0) return [];
  return [
    {
      role: 'assistant',
      ...saidIn(step, echoOf(calls[0])),
      tool_calls: calls.map((call) => ({ ...functionCall(call), extra_content: echoOf(call).extra_content })),
    },
    ...calls.map((call) => ({ role: 'tool', tool_call_id: call.id, content: resultText(call) })),
  ];
}

export function messagesFor({ instructions, steps }: Turn, history: readonly PromptEntry[]): Message[] {
  const system = instructions ? [{ role: 'system', content: instructions }] : [];
  return [...system, ...history.map(toMessage), ...steps.flatMap(stepMessages)];
}

function withReplies(body: RequestBody, change: (reply: Message) => Message): RequestBody {
  const messages = body.messages as Message[];
  return { ...body, messages: messages.map((message) => (message.role === 'assistant' ? change(message) : message)) };
}

/** DeepSeek wants `reasoning_content` on each of the agent's messages while tools are offered, even if it is empty. */
export function withEarlierReasoning(body: RequestBody, turn: Turn): RequestBody {
  if (!body.tools) return body;
  const replies = chatHistory(turn)
    .filter(({ role }) => role === 'assistant')
    .values();
  return withReplies(body, (reply) => ({ reasoning_content: replies.next().value?.reasoning ?? '', ...reply }));
}

export function withoutInReplies(body: RequestBody, field: string): RequestBody {
  return withReplies(body, (reply) => ({ ...reply, [field]: undefined }));
}
