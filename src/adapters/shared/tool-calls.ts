import type { AdapterEvent } from '../../core/adapter.js';
import type { Json } from '../../core/types.js';

/** The event for a call whose arguments have ended. One with broken arguments fails, and is never run. */
export function closeCall(id: string, inputText: string, wasCutOff = false): AdapterEvent {
  try {
    // No arguments at all mean none, unless the reply was cut off before them.
    return { type: 'tool', id, state: 'running', input: JSON.parse(inputText || (wasCutOff ? '' : '{}')) as Json };
  } catch {
    return { type: 'tool', id, state: 'failed', error: 'The arguments are cut off or not valid JSON.' };
  }
}
