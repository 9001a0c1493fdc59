import { joinParts, type Json, type Part, type PromptEntry, type ToolPart, type Turn } from '../../core/index.js';
import { callsIn, RAN_ON_SERVER, resultText } from '../kit/index.js';

export type Item = { type: string; call_id?: string; [field: string]: Json | undefined };

/** A response's first call carries all of its output, since reasoning is taken back only with what followed it. */
export type CallEcho = { output?: Item[] };

function toMessage({ role, text, images }: Pick<PromptEntry, 'role' | 'text' | 'images'>): Item {
  const pictures = images.map(({ url }) => ({ type: 'input_image', image_url: url, detail: 'auto' }));
  const content = role === 'user' && images.length > 0 ? [{ type: 'input_text', text }, ...pictures] : text;
  return { type: 'message', role, content };
}

function toCall({ id, name, input }: ToolPart): Item {
  return { type: 'function_call', call_id: id, name, arguments: JSON.stringify(input ?? {}) };
}

/** Nothing is stored, so the service cannot find reasoning by its id alone. */
function canGoBack({ type, encrypted_content, content }: Item): boolean {
  return type !== 'reasoning' || !!encrypted_content || (Array.isArray(content) && content.length > 0);
}

function stepItems(step: readonly Part[]): Item[] {
  const calls = callsIn(step).filter(({ echo }) => echo !== RAN_ON_SERVER);
  if (calls.length === 0) return [];
  const output = calls.flatMap(({ echo }) => (echo as CallEcho | undefined)?.output ?? []);
  const text = joinParts(step, 'text');
  const said = output.length === 0 && text ? [toMessage({ role: 'assistant', text, images: [] })] : [];
  const unsent = new Map(calls.map((call) => [call.id, toCall(call)]));
  const echoed = output.filter(canGoBack).flatMap((item) => {
    if (item.type !== 'function_call') return item;
    const call = unsent.get(item.call_id ?? '');
    unsent.delete(item.call_id ?? '');
    return call ? { ...item, ...call } : [];
  });
  const results = calls.map((call) => ({ type: 'function_call_output', call_id: call.id, output: resultText(call) }));
  return [...said, ...echoed, ...unsent.values(), ...results];
}

export function inputFor(history: readonly PromptEntry[], steps: Turn['steps']): Item[] {
  return [...history.map(toMessage), ...steps.flatMap(stepItems)];
}
