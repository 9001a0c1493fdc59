import { dropIfRefused, dropSchemaIfRefused, isAboutField, type Correction } from '../kit/index.js';
import { withEarlierReasoning, withoutInReplies } from './messages.js';

const UNKNOWN_FIELD = /unsupported|not supported|unrecognized|unknown|not permitted|not allowed/i;

const renameCap =
  (from: string, to: string): Correction =>
  (refusal, body) => {
    if (body[from] === undefined || !isAboutField(refusal, from) || !UNKNOWN_FIELD.test(refusal.reason ?? '')) return;
    return {
      says: `"${from}" is sent as "${to}"`,
      apply: ({ [from]: cap, ...rest }) => ({ ...rest, [to]: rest[to] ?? cap }),
    };
  };

const noReasoningWithTools: Correction = (refusal, { tools, reasoning_effort: effort }) => {
  if (!tools || effort === 'none' || !isAboutField(refusal, 'reasoning_effort')) return;
  if (effort !== undefined && !/tools/i.test(refusal.reason ?? '')) return;
  return {
    says: '"reasoning_effort" is "none" when there are tools. With backend="openai-responses" it can reason too',
    apply: (body) => (body.tools ? { ...body, reasoning_effort: 'none' } : body),
  };
};

const reasoningInReplies: Correction = ({ reason = '' }, { messages }) => {
  if (/reasoning_content/.test(reason) && /passed back|missing|required/i.test(reason)) {
    return { says: 'its earlier reasoning is sent back', apply: withEarlierReasoning };
  }
  const field = /\breasoning(_content|_details)?\b/.exec(reason)?.[0];
  const wasSent = field && (messages as Record<string, unknown>[]).some((message) => message[field] !== undefined);
  if (!wasSent || !UNKNOWN_FIELD.test(reason)) return;
  return { says: `"${field}" is not sent back`, apply: (body) => withoutInReplies(body, field) };
};

export const CORRECTIONS: readonly Correction[] = [
  renameCap('max_tokens', 'max_completion_tokens'),
  renameCap('max_completion_tokens', 'max_tokens'),
  noReasoningWithTools,
  reasoningInReplies,
  dropSchemaIfRefused('response_format'),
  dropIfRefused(
    ...['temperature', 'top_p', 'top_k', 'presence_penalty', 'frequency_penalty'],
    ...['reasoning_effort', 'stream_options', 'cache_control'],
  ),
];
