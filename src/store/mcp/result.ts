import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { isSameJson, type ToolContext } from '../../core/index.js';
import { parseOrKeep } from '../../http/index.js';
import { problems } from './problems.js';

const MAX_REASON_LENGTH = 4000;

function textOf(block: ContentBlock, cite: ToolContext['cite']): string {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'resource_link': {
      const { uri, name, title = name, description } = block;
      const number = /^https?:\/\//i.test(uri) ? `[${cite({ url: uri, title })}]` : '';
      return [number, title, `<${uri}>`, description].filter(Boolean).join(' ');
    }
    case 'resource':
      return 'text' in block.resource ? block.resource.text : `(A file that cannot be shown: ${block.resource.uri})`;
    default:
      // A tool's result is text to every backend, and base64 would only fill the prompt.
      return `(Content that cannot be shown: ${block.mimeType})`;
  }
}

/** What the model and the person get of a result. */
export function readResult(
  { content = [], structuredContent, isError }: CallToolResult,
  cite: ToolContext['cite'],
): unknown {
  const text = content.map((block) => textOf(block, cite)).join('\n\n');
  if (isError) throw problems.error('mcp-failed', { reason: text.slice(0, MAX_REASON_LENGTH) });
  if (structuredContent === undefined) return text;
  // The text often says the same again, for older clients.
  return !text || isSameJson(parseOrKeep(text), structuredContent)
    ? structuredContent
    : { text, data: structuredContent };
}
