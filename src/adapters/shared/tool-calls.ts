import type { AdapterEvent, Json } from '../../core/index.js';

/** The event for a call whose arguments have ended. One with an `error` is never run, and the model is told why. */
export function closeCall(id: string, inputText: string, wasCutOff = false): AdapterEvent {
  try {
    // No arguments at all mean none, unless the reply was cut off before them.
    return { type: 'tool', id, state: 'running', input: JSON.parse(inputText || (wasCutOff ? '' : '{}')) as Json };
  } catch {
    if (wasCutOff) return { type: 'tool', id, state: 'failed', error: 'The arguments were cut off.' };
    return { type: 'tool', id, state: 'running', error: 'The arguments are not valid JSON.' };
  }
}
