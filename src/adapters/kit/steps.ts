import type { Part, PromptEntry, ToolPart } from '../../core/index.js';

/** The `echo` of a call that the service runs itself, such as a web search. */
export const RAN_ON_SERVER = 'server';

export function callsIn(step: readonly Part[]): ToolPart[] {
  return step.filter((part) => part.type === 'tool');
}

/** What a model is told about how its call went. */
export function resultText({ state, output, error }: ToolPart): string {
  if (state === 'denied') return 'The user did not allow this call.';
  if (state === 'failed') return `Error: ${error ?? 'The call failed.'}`;
  return typeof output === 'string' ? output : JSON.stringify(output ?? null);
}

/** A call as chat completions and AG-UI spell it. */
export function functionCall({ id, name, input }: ToolPart): { id: string; type: string; function: object } {
  return { id, type: 'function', function: { name, arguments: JSON.stringify(input ?? {}) } };
}

/** The bytes of a base64 `data:` URL, or nothing for any other URL. */
export function base64Of(url = ''): string | undefined {
  const prefix = /^data:[^,]*;base64,/i.exec(url);
  return prefix ? url.slice(prefix[0].length) : undefined;
}

/** Puts the instructions at the start of the first message, for a backend that takes no system message from a client. */
export function openedWith(instructions: string, history: readonly PromptEntry[]): PromptEntry[] {
  return history.map((entry, index) =>
    index === 0 && instructions ? { ...entry, text: `${instructions}\n\n${entry.text}` } : entry,
  );
}
