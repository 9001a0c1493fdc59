import type { FilePart, Part, PromptEntry, Turn } from '../../core/index.js';
import { base64Of, callsIn, RAN_ON_SERVER, resultText } from '../kit/index.js';
import type { CallEcho } from './decoder.js';

function imageBlock({ url, mediaType }: FilePart): object {
  const data = base64Of(url);
  const source = data ? { type: 'base64', media_type: mediaType.toLowerCase(), data } : { type: 'url', url };
  return { type: 'image', source };
}

function blocksOf(part: Part): unknown[] {
  if (part.type === 'tool') return [{ type: 'tool_use', id: part.id, name: part.name, input: part.input ?? {} }];
  if (part.type === 'text') return part.text.trim() ? [{ type: 'text', text: part.text }] : [];
  // Thinking is taken back only as it was sent, signature and all.
  return part.type === 'reasoning' && (part.echo as { type?: string } | undefined)?.type ? [part.echo] : [];
}

function stepMessages(step: readonly Part[]): object[] {
  const parts = step.filter((part) => part.type !== 'tool' || part.echo !== RAN_ON_SERVER);
  const calls = callsIn(parts);
  const results = calls.map((call) => ({
    type: 'tool_result',
    tool_use_id: call.id,
    content: resultText(call),
    is_error: call.state !== 'done',
  }));
  if (results.length === 0) return [];
  const echoed = (calls[0]?.echo as CallEcho | undefined)?.content ?? [];
  // A retry keeps only the calls that ran, and may put those of two requests into one step.
  const made = echoed.flatMap(({ type, id }) => (type === 'tool_use' ? id : []));
  const isWhole = made.join() === calls.map(({ id }) => id).join();
  return [
    { role: 'assistant', content: isWhole ? echoed : parts.flatMap(blocksOf) },
    { role: 'user', content: results },
  ];
}

export function messagesFor(history: readonly PromptEntry[], steps: Turn['steps']): object[] {
  const earlier = history.map(({ role, text, images }) => ({
    role,
    content: role === 'user' && images.length > 0 ? [...images.map(imageBlock), { type: 'text', text }] : text,
  }));
  return [...earlier, ...steps.flatMap(stepMessages)];
}
