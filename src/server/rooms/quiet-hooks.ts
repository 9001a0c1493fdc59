import type { Instructions, Tool } from '../../core/index.js';
import { problems } from '../problems.js';

/** What a tool throws may hold a key or an address, so it goes to the log, and neither to a client nor to the model. */
export function quietTool(tool: Tool, conversationId: string, onError: (error: unknown) => void): Tool {
  const { name, description, parameters, needsApproval, shared, label } = tool;
  return {
    ...{ name, description, parameters, needsApproval, shared, label, private: tool.private },
    async run(input, context) {
      try {
        return await tool.run(input, { ...context, conversationId });
      } catch (cause) {
        if (!context.signal.aborted) onError(cause);
        throw problems.error('server-tool-failed', undefined, { cause });
      }
    },
  };
}

/** The same goes for what a function throws that gives instructions. */
export function quietInstructions(
  given: Instructions | undefined,
  onError: (error: unknown) => void,
): Instructions | undefined {
  if (typeof given !== 'function') return given;
  return async (about) => {
    try {
      return await given(about);
    } catch (cause) {
      onError(cause);
      throw problems.error('server-instructions-failed', undefined, { cause });
    }
  };
}
