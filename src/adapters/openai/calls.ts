import type { Json } from '../../core/index.js';
import type { Reply } from '../kit/index.js';

export interface CallDelta {
  index?: number;
  id?: string;
  /** Some servers give whole arguments as an object. */
  function?: { name?: string; arguments?: Json };
  extra_content?: Json;
}

export type ReasoningDetail = {
  type?: string;
  index?: number;
  text?: string;
  summary?: string;
  [field: string]: Json | undefined;
};

/** What goes back with a tool call: Gemini's signature, OpenRouter's details, and where the reasoning was. */
export type CallEcho = {
  extra_content?: Json;
  reasoning_details?: ReasoningDetail[];
  reasoningIn?: 'reasoning' | 'reasoning_content' | 'content';
};

export interface CallDecoder {
  read(delta: CallDelta): void;
  /** `reasoning` goes with the first call. */
  end(reasoning: CallEcho, wasCutOff: boolean): void;
}

/** Adds a fragment to the block of its type and index. An encrypted block always comes whole. */
export function joinDetail(details: ReasoningDetail[], { text, summary, ...fields }: ReasoningDetail): void {
  const isSame = ({ type, index }: ReasoningDetail): boolean => type === fields.type && index === fields.index;
  const last = fields.data === undefined ? details.findLast(isSame) : undefined;
  // A signature closes its block.
  let block = last?.signature && text ? undefined : last;
  if (!block) details.push((block = {}));
  for (const [name, value] of Object.entries(fields)) if (value || !(name in block)) block[name] = value;
  if (typeof text === 'string') block.text = (block.text ?? '') + text;
  if (typeof summary === 'string') block.summary = (block.summary ?? '') + summary;
}

/** Puts a reply's tool calls together from their pieces. */
export function decodeCalls(reply: Reply): CallDecoder {
  const calls: { id: string; key?: string; index?: number; inputText: string; extra_content?: Json }[] = [];
  return {
    read({ index, id: key, function: called, extra_content }) {
      // Gemini sends no index, and some servers give every call the same one.
      let call = calls.findLast((open) => (key ? open.key === key : open.index === index));
      if (!call)
        calls.push((call = { id: key || `call_${Math.random().toString(36).slice(2)}`, key, index, inputText: '' }));
      const given = called?.arguments ?? '';
      const inputText = typeof given === 'string' ? given : JSON.stringify(given);
      call.inputText += inputText;
      call.extra_content ??= extra_content;
      reply.emit({ type: 'tool', id: call.id, state: 'input', inputText, ...(called?.name && { name: called.name }) });
    },
    end(reasoning, wasCutOff) {
      calls.forEach(({ id, inputText, extra_content }, index) => {
        const echo: CallEcho = { ...(index === 0 && reasoning), extra_content };
        if (Object.values(echo).some(Boolean)) reply.emit({ type: 'tool', id, echo });
        reply.closeCall(id, inputText, wasCutOff);
      });
    },
  };
}
