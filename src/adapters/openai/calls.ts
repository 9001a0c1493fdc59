import type { Json } from '../../core/index.js';
import type { Reply } from '../shared/reply.js';
import { closeCall } from '../shared/tool-calls.js';

export interface CallDelta {
  index?: number;
  id?: string;
  function?: { name?: string; arguments?: string };
  extra_content?: Json;
}

export type ReasoningDetail = { text?: string; summary?: string };

/** What some services need back with a tool call: Gemini the first, OpenRouter the second. */
export type CallEcho = { extra_content?: Json; reasoning_details?: ReasoningDetail[] };

export interface CallDecoder {
  read(delta: CallDelta): void;
  end(details: ReasoningDetail[], wasCutOff: boolean): void;
}

/** Puts a reply's tool calls together from their pieces. */
export function decodeCalls(reply: Reply): CallDecoder {
  const calls: { id: string; key?: string; index?: number; inputText: string; echo: CallEcho }[] = [];
  return {
    read({ index, id: key, function: called, extra_content }) {
      // Gemini sends no index, and some servers give every call the same one.
      let call = calls.findLast((open) => (key ? open.key === key : open.index === index));
      if (!call) calls.push((call = { id: key || `call_${Math.random()}`, key, index, inputText: '', echo: {} }));
      const inputText = called?.arguments ?? '';
      call.inputText += inputText;
      call.echo.extra_content ??= extra_content;
      reply.emit({ type: 'tool', id: call.id, state: 'input', inputText, ...(called?.name && { name: called.name }) });
    },
    end(details, wasCutOff) {
      if (calls[0] && details.length > 0) calls[0].echo.reasoning_details = details;
      for (const { id, inputText, echo } of calls) {
        if (echo.extra_content || echo.reasoning_details) reply.emit({ type: 'tool', id, echo });
        reply.emit(closeCall(id, inputText, wasCutOff));
      }
    },
  };
}
