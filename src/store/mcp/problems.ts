import { defineProblems } from '../../core/index.js';

export const problems = defineProblems({
  'mcp-unavailable': 'The MCP server of these tools is not available, so the agents go on without them: {names}.',
  'mcp-url-invalid':
    'The "url" of the MCP server "{name}" must start with http://, https:// or "/", and hold no password.',
  'mcp-not-reached': 'Not run: the server of this tool is not available.',
  'mcp-refused': 'Not run: the server of this tool answered {status}.',
  'mcp-failed': 'The tool reported an error: {reason}',
  'mcp-answer-lost':
    'No answer came. The call may or may not have gone through, so ask the person before repeating it.',
  'mcp-not-repeated': 'Not run: the same call may already have gone through.',
});
