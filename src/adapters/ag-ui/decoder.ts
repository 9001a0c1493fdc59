import { immutableJSONPatch, type JSONPatchDocument } from 'immutable-json-patch';
import { isSameJson, type Json, type Turn } from '../../core/index.js';
import { parseOrKeep } from '../../http/index.js';
import { callsIn, type Decoder, type Reply } from '../kit/index.js';
import { echoOf, type CallEcho } from './input.js';
import { answersTo, callIn, formFor, legacyInterrupt, withdrawalOf, type Interrupt } from './interrupts.js';
import type { InputMessage } from './message.js';
import { SealedReasoning } from './sealed-reasoning.js';
import { Speakers } from './speakers.js';
import { readThreadState, toStore, type ThreadState } from './thread-state.js';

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
  outcome?: { type: string; interrupts?: Interrupt[] };
  value?: Json;
  rawEvent?: { id?: string };
  subtype?: string;
  entityId?: string;
  encryptedValue?: string;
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
  /** The calls that the person has just allowed or denied. */
  const answered = new Map(
    callsIn(turn.steps.at(-1) ?? []).flatMap((call) => (call.approvalId ? [[call.id, call] as const] : [])),
  );
  const reasoning = new SealedReasoning();
  const legacyInterrupts: Interrupt[] = [];
  const usages: NonNullable<WireEvent['usage']> = [];
  const thread = { ...readThreadState(turn.state) };
  let stored = turn.state;
  let { state } = thread;
  /** This run withdraws what an earlier turn left open. If it does no more than that, another run follows. */
  let isWithdrawing = thread.withdrawals.length > 0 && answered.size === 0;
  let isMuted = isWithdrawing && thread.withdrawals.some(({ takesARun }) => takesARun);
  let runsAgain = false;
  // A chunk event with no id continues the one before it.
  let messageId = '';
  let callId = '';

  const hasAnswered = (): boolean => calls.size > 0 || !speakers.isSilent;

  function readText(event: WireEvent): void {
    messageId = event.messageId ?? messageId;
    if (!speakers.has(messageId)) {
      if (event.role && event.role !== 'assistant') ignored.add(messageId);
      if (ignored.has(messageId)) return;
      speakers.open(messageId, event.name ?? subagents.get(event.subagentRunId));
      reasoning.speak(messageId);
    }
    if (typeof event.delta === 'string') speakers.write(messageId, event.delta);
  }

  function readCall({ toolCallId, toolCallName: name, parentMessageId: parentId, delta = '' }: WireEvent): void {
    callId = toolCallId ?? callId;
    // Mastra makes the call again once it is answered, but it is shown already.
    if (answered.has(callId)) return;
    const call = calls.get(callId) ?? { inputText: '', parentId, isOpen: true };
    calls.set(callId, call);
    call.inputText += delta;
    speakers.turnTo(call.parentId);
    // As in the protocol's own client, a call without a parent is a message of its own.
    const echo = { messageId: call.parentId ?? callId, isCall: true } satisfies CallEcho;
    reasoning.speak(echo.messageId);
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
    reply.emit({ type: 'tool', id, state: answered.get(id)?.state === 'denied' ? 'denied' : 'done', output, echo });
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
    usages.push(...usage);
    const sum = (field: 'inputTokens' | 'outputTokens' | 'cachedInputTokens'): number =>
      usages.reduce((total, entry) => total + (entry[field] ?? 0), 0);
    const [model, ...others] = new Set(usages.map((entry) => entry.model));
    reply.emit({
      type: 'usage',
      inputTokens: sum('inputTokens'),
      outputTokens: sum('outputTokens'),
      cachedTokens: sum('cachedInputTokens'),
      model: others.length === 0 ? model : undefined,
    });
  }

  function ask(interrupt: Interrupt): void {
    const { id: approvalId, toolCallId = '', reason = 'confirm', message: question } = interrupt;
    const { name, input } = callIn(interrupt);
    const id = toolCallId && (name || echoes.has(toolCallId)) ? toolCallId : approvalId;
    const known = echoes.get(id);
    const answers = answersTo(interrupt);
    const echo: CallEcho = {
      messageId,
      ...known,
      answers,
      isCall: known ? known.isCall : id === toolCallId,
    };
    reply.emit({
      type: 'tool',
      id,
      ...(!known && { name: name ?? reason, input }),
      state: 'approval',
      approvalId,
      question,
      form: formFor(interrupt, answers),
      echo,
    });
  }

  function keep(changes: Partial<ThreadState>): void {
    const next = toStore(Object.assign(thread, changes));
    if (!isSameJson(next, stored)) reply.emit({ type: 'state', state: next ?? {} });
    stored = next;
  }

  function finish({ outcome }: WireEvent): void {
    const interrupts = outcome?.interrupts ?? legacyInterrupts;
    reply.finished = reply.closed = true;
    if (isWithdrawing && interrupts.length === 0 && !hasAnswered()) return void (runsAgain = true);
    if (outcome?.type === 'cancelled') reply.fail('the run was cancelled');
    for (const id of calls.keys()) endCall(id);
    interrupts.forEach(ask);
    keep({ state, withdrawals: interrupts.map(withdrawalOf), sealed: reasoning.after(thread.sealed) });
  }

  return {
    read(event) {
      // The backend has had the answers, whatever becomes of this run.
      if (thread.withdrawals.length > 0) keep({ withdrawals: [] });
      if (isMuted && !/^(RUN_|STATE_|CUSTOM)/.test(event.type)) return;
      switch (event.type) {
        case 'TEXT_MESSAGE_CONTENT':
        case 'TEXT_MESSAGE_START':
        case 'TEXT_MESSAGE_CHUNK':
          return readText(event);
        case 'REASONING_MESSAGE_CONTENT':
        case 'REASONING_MESSAGE_CHUNK':
        case 'THINKING_TEXT_MESSAGE_CONTENT':
          reasoning.think(event.messageId, event.delta);
          return reply.write('reasoning', event.delta);
        case 'REASONING_ENCRYPTED_VALUE':
          return reasoning.seal(event.entityId ?? '', event.encryptedValue ?? '', event.subtype === 'tool-call');
        case 'CUSTOM': {
          const id = event.rawEvent?.id ?? `${turn.id}-${turn.steps.length}-${legacyInterrupts.length}`;
          if (event.name === 'on_interrupt') legacyInterrupts.push(legacyInterrupt(event.value, id));
          return;
        }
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
          // An interrupt that has expired meanwhile must not cost the person their answer.
          return isWithdrawing && !hasAnswered() ? finish(event) : reply.fail(event);
        case 'RUN_FINISHED':
          readUsage(event);
          return finish(event);
      }
    },
    end() {
      if (!runsAgain) return;
      runsAgain = isWithdrawing = isMuted = false;
      return (body) => ({
        ...body,
        runId: `${body.runId}-again`,
        resume: undefined,
        forwardedProps: { ...(body.forwardedProps as object), command: undefined },
      });
    },
  };
}
