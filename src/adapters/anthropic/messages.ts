import { chatHistory, type FilePart, type Part, type Turn } from '../../core/index.js';
import { base64Of, callsIn, resultText } from '../shared/steps.js';
import { RAN_ON_SERVER } from './decoder.js';

function imageBlock({ url, mediaType }: FilePart): object {
  const data = base64Of(url);
  const source = data ? { type: 'base64', media_type: mediaType.toLowerCase(), data } : { type: 'url', url };
  return { type: 'image', source };
}

function blocksOf(part: Part): unknown[] {
  if (part.type === 'tool') return [{ type: 'tool_use', id: part.id, name: part.name, input: part.input ?? {} }];
  if (part.type === 'text') return part.text.trim() ? [{ type: 'text', text: part.text }] : [];
  // Thinking is taken back only as it was sent, signature and all.
  return part.type === 'reasoning' && part.echo ? [part.echo] : [];
}

function stepMessages(step: readonly Part[]): object[] {
  const parts = step.filter((part) => part.type !== 'tool' || part.echo !== RAN_ON_SERVER);
  const results = callsIn(parts).map((call) => ({
    type: 'tool_result',
    tool_use_id: call.id,
    content: resultText(call),
    is_error: call.state !== 'done',
  }));
  if (results.length === 0) return [];
  return [
    { role: 'assistant', content: parts.flatMap(blocksOf) },
    { role: 'user', content: results },
  ];
}

export function messagesFor(turn: Turn): object[] {
  const history = chatHistory(turn).map(({ role, text, images }) => ({
    role,
    content: role === 'user' && images.length > 0 ? [...images.map(imageBlock), { type: 'text', text }] : text,
  }));
  return [...history, ...turn.steps.flatMap(stepMessages)];
}
