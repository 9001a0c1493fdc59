import { immutableJSONPatch, type JSONPatchDocument } from 'immutable-json-patch';
import type { Json, Turn } from '../../core/index.js';
import { parseOrKeep } from '../../http/index.js';
import type { Decoder, Reply } from '../kit/index.js';
import { callsIn } from '../kit/index.js';
import { echoOf, type CallEcho, type InputMessage } from './input.js';
import { Speakers } from './speakers.js';

interface WireEvent {
  type: string;
  messageId?: string;
  role?: string;
  name?: string;
  subagentRunId?: string;
  /** Text, but a JSON Patch in `STATE_DELTA`. */
  delta?: string;
  toolCallId?: string;
  toolCallName?: string;
  parentMessageId?: string;
  content?: Json;
  snapshot?: Json;
  messages?: InputMessage[];
  outcome?: { type: string; interrupts?: { id: string; reason?: string; toolCallId?: string; message?: string }[] };
  usage?: { inputTokens?: number; outputTokens?: number; cachedInputTokens?: number; model?: string }[];
}

export function decodeRun(reply: Reply, turn: Turn, sent: () => readonly InputMessage[]): Decoder<WireEvent> {
  const speakers = new Speakers(reply, turn);
  const subagents = new Map<string | undefined, string | undefined>();
  /** The messages in which the backend repeats what the person or a system prompt said. */
  const ignored = new Set<string>();
  const calls = new Map<string, { inputText: string; parentId?: string; isOpen: boolean }>();
  /** By the id of each call of this turn, those of earlier requests included. */
  const echoes = new Map(turn.steps.flatMap(callsIn).map((call) => [call.id, echoOf(call)]));
  let state = turn.state;
  // A chunk event with no id continues the one before it.
  let messageId = '';
  let callId = '';

  function readText(event: WireEvent): void {
    messageId = event.messageId ?? messageId;
    if (!speakers.has(messageId)) {
      if (event.role && event.role !== 'assistant') ignored.add(messageId);
      if (!ignored.has(messageId)) speakers.open(messageId, event.name ?? subagents.get(event.subagentRunId));
    }
    if (typeof event.delta === 'string') speakers.write(messageId, event.delta);
  }

  function readCall({ toolCallId, toolCallName: name, parentMessageId: parentId, delta = '' }: WireEvent): void {
    callId = toolCallId ?? callId;
    const call = calls.get(callId) ?? { inputText: '', parentId, isOpen: true };
    calls.set(callId, call);
    call.inputText += delta;
    speakers.turnTo(call.parentId);
    // As in the protocol's own client, a call without a parent is a message of its own.
    const echo = { messageId: call.parentId ?? callId } satisfies CallEcho;
    echoes.set(callId, echo);
    reply.emit({ type: 'tool', id: callId, state: 'input', inputText: delta, ...(name && { name, echo }) });
  }

  function endCall(id: string): void {
    const call = calls.get(id);
    if (!call?.isOpen) return;
    call.isOpen = false;
    reply.closeCall(id, call.inputText);
  }

  function readResult({ toolCallId: id = '', messageId: resultId, content }: WireEvent): void {
    if (!echoes.has(id)) return;
    endCall(id);
    const output = typeof content === 'string' ? (parseOrKeep(content) as Json) : content;
    const echo = { ...echoes.get(id), ...(resultId && { resultId }) };
    reply.emit({ type: 'tool', id, state: 'done', output, echo });
  }

  /** A snapshot is the whole thread. Only what follows the last message that we sent can be new. */
  function readSnapshot(messages: readonly InputMessage[]): void {
    const sentIds = new Set(sent().map(({ id }) => id));
    const lastSent = messages.findLastIndex(({ id, role }) => sentIds.has(id) || role === 'user');
    messages.forEach(({ id, role, name, content }, index) => {
      if (role !== 'assistant' || typeof content !== 'string') return;
      if (index > lastSent && content && !speakers.hasSaid(content)) speakers.open(id, name);
      if (speakers.has(id)) speakers.reconcile(id, content);
    });
  }

  function readUsage({ usage }: WireEvent): void {
    if (!usage?.length) return;
    const sum = (field: 'inputTokens' | 'outputTokens' | 'cachedInputTokens'): number =>
      usage.reduce((total, entry) => total + (entry[field] ?? 0), 0);
    const [model, ...others] = new Set(usage.map((entry) => entry.model));
    reply.emit({
      type: 'usage',
      inputTokens: sum('inputTokens'),
      outputTokens: sum('outputTokens'),
      cachedTokens: sum('cachedInputTokens'),
      model: others.length === 0 ? model : undefined,
    });
  }

  function finish({ outcome }: WireEvent): void {
    if (outcome?.type === 'cancelled') reply.fail('the run was cancelled');
    for (const id of calls.keys()) endCall(id);
    for (const { id: approvalId, toolCallId = '', reason = 'confirm', message: question } of outcome?.interrupts ??
      []) {
      const call = echoes.has(toolCallId) ? { id: toolCallId } : { id: approvalId, name: reason, echo: { messageId } };
      reply.emit({ type: 'tool', ...call, state: 'approval', approvalId, question });
    }
    if (state !== undefined && state !== turn.state) reply.emit({ type: 'state', state });
    reply.finished = reply.closed = true;
  }

  return {
    read(event) {
      switch (event.type) {
        case 'TEXT_MESSAGE_CONTENT':
        case 'TEXT_MESSAGE_START':
        case 'TEXT_MESSAGE_CHUNK':
          return readText(event);
        case 'REASONING_MESSAGE_CONTENT':
        case 'REASONING_MESSAGE_CHUNK':
        case 'THINKING_TEXT_MESSAGE_CONTENT':
          return reply.write('reasoning', event.delta);
        case 'TOOL_CALL_START':
        case 'TOOL_CALL_ARGS':
        case 'TOOL_CALL_CHUNK':
          return readCall(event);
        case 'TOOL_CALL_END':
          return endCall(event.toolCallId ?? '');
        case 'TOOL_CALL_RESULT':
          return readResult(event);
        case 'SUBAGENT_STARTED':
          return void subagents.set(event.subagentRunId, event.name);
        case 'MESSAGES_SNAPSHOT':
          return readSnapshot(event.messages ?? []);
        case 'STATE_SNAPSHOT':
          return void (state = event.snapshot);
        case 'STATE_DELTA':
          try {
            state = immutableJSONPatch<Json>(state ?? {}, event.delta as unknown as JSONPatchDocument);
          } catch {
            // As the protocol's own client does: a patch that does not fit is no reason to lose the reply.
          }
          return;
        case 'RUN_ERROR':
          readUsage(event);
          return reply.fail(event);
        case 'RUN_FINISHED':
          readUsage(event);
          return finish(event);
      }
    },
  };
}
