import type { Tool } from '../../core/index.js';
import { problems } from '../problems.js';

/** What a tool throws may hold a key or an address, so it goes to the log, and neither to a client nor to the model. */
export function quietTool(tool: Tool, onError: (error: unknown) => void): Tool {
  const { name, description, parameters, needsApproval, shared } = tool;
  return {
    ...{ name, description, parameters, needsApproval, shared },
    async run(input, context) {
      try {
        return await tool.run(input, context);
      } catch (cause) {
        if (!context.signal.aborted) onError(cause);
        throw problems.error('server-tool-failed', undefined, { cause });
      }
    },
  };
}
