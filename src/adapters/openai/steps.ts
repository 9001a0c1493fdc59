import { joinParts, type Part, type ToolPart } from '../../core/index.js';
import { callsIn, functionCall, resultText } from '../shared/steps.js';
import type { CallEcho } from './calls.js';

const echoOf = (call?: ToolPart): CallEcho => (call?.echo ?? {}) as CallEcho;

/** An earlier request of this turn: what the model said and called, then each call's result. */
export function stepMessages(step: readonly Part[]): object[] {
  const calls = callsIn(step);
  if (calls.length === 0) return [];
  return [
    {
      role: 'assistant',
      content: joinParts(step, 'text') || null,
      // DeepSeek refuses a tool result unless it gets its reasoning back.
      reasoning_content: joinParts(step, 'reasoning') || undefined,
      reasoning_details: echoOf(calls[0]).reasoning_details,
      tool_calls: calls.map((call) => ({ ...functionCall(call), extra_content: echoOf(call).extra_content })),
    },
    ...calls.map((call) => ({ role: 'tool', tool_call_id: call.id, content: resultText(call) })),
  ];
}
