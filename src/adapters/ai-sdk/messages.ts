import type { Part, PromptEntry, ToolPart, Turn } from '../../core/index.js';
import { openedWith, resultText } from '../kit/index.js';
import type { CallEcho } from './decoder.js';

const STEP_START = { type: 'step-start' };

function outcomeOf(call: ToolPart, asked: CallEcho['approval'], isLastStep: boolean): object {
  const { state, approvalId, output } = call;
  const approval = approvalId ? { ...asked, id: approvalId, approved: call.approved ?? state !== 'denied' } : undefined;
  if (state === 'done') return { state: 'output-available', output: output ?? null, approval };
  if (state === 'failed' || !approval) return { state: 'output-error', errorText: call.error ?? resultText(call) };
  if (state === 'approval') approval.approved = call.approved === true;
  return { state: approval.approved || isLastStep ? 'approval-responded' : 'output-denied', approval };
}

function toUiParts(part: Part, isLastStep: boolean): object[] {
  if (part.type === 'text' || part.type === 'reasoning') {
    return [{ type: part.type, text: part.text, providerMetadata: part.echo }];
  }
  if (part.type !== 'tool') return [];
  const { dynamic, approval, endsStep, ...echo } = (part.echo ?? {}) as CallEcho;
  const kind = dynamic ? { type: 'dynamic-tool', toolName: part.name } : { type: `tool-${part.name}` };
  const call = {
    ...kind,
    ...echo,
    toolCallId: part.id,
    input: part.input ?? {},
    ...outcomeOf(part, approval, isLastStep),
  };
  return endsStep ? [call, STEP_START] : [call];
}

export function messagesFor(turn: Turn, entries: readonly PromptEntry[]): object[] {
  const { id, instructions, steps } = turn;
  // Routes refuse system messages from a client by default.
  const history = openedWith(instructions, entries).map(({ id, role, text, images }) => ({
    id,
    role,
    parts: [
      { type: 'text', text },
      ...images.map(({ url, mediaType, name }) => ({ type: 'file', url, mediaType, filename: name })),
    ],
  }));
  const parts = steps.flatMap((step, index) => [
    STEP_START,
    ...step.flatMap((part) => toUiParts(part, index === steps.length - 1)),
  ]);
  return steps.length > 0 ? [...history, { id, role: 'assistant', parts }] : history;
}
