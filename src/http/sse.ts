import { createParser } from 'eventsource-parser';
import { BackendError } from './errors.js';
import { parseOrKeep } from './json.js';

const MAX_EVENT_MEGABYTES = 16;
const MAX_EVENT_LENGTH = MAX_EVENT_MEGABYTES * 2 ** 20;

const tooLarge = (): Error => new BackendError('backend-event-too-large', { megabytes: MAX_EVENT_MEGABYTES });

export interface EventParser {
  feed(text: string): void;
  /** Call at the end of the body. */
  end(): void;
}

/**
 * Parses server-sent events. `onEvent` gets their data as parsed JSON, or as text where it is not JSON. A body that is
 * plain JSON, from a server that does not stream, counts as one event.
 */
export function eventParser(
  onEvent: (data: unknown, name?: string) => void,
  maxLength = MAX_EVENT_LENGTH,
): EventParser {
  /** The body so far, until it proves to be an event stream. */
  let body: string | undefined = '';
  const parser = createParser({
    maxBufferSize: maxLength,
    onEvent({ data, event }) {
      body = undefined;
      if (data) onEvent(parseOrKeep(data), event);
    },
    onError({ type }) {
      if (type === 'max-buffer-size-exceeded') throw tooLarge();
    },
  });
  let last = '';
  return {
    feed(text) {
      if (body !== undefined && (body += text).length > maxLength) throw tooLarge();
      last = text;
      parser.feed(text);
    },
    end() {
      // The parser holds a last CR back, in case an LF follows.
      if (last.endsWith('\r')) parser.feed('\n');
      if (body && !/^\s*(:|data|event|id|retry|$)/.test(body)) onEvent(parseOrKeep(body));
    },
  };
}
