import type { AdapterEvent } from '../../core/index.js';
import type { EventFilter } from './think-filter.js';

const OPENING = /^\s{0,8}<(think|thinking|thought)>/;
const MAYBE_OPENING = /^\s{0,8}(<[a-z]{0,8})?$/;
const MAYBE_CLOSING = /\s*(<\/?[a-z]*)?$/;
/** Ends the reasoning of a model whose chat template has already written the opening tag. */
const LONE_CLOSING = '\n</think>\n';

interface ThinkSplitter {
  push(event: AdapterEvent): void;
  /** Gives up what was held back as the possible start of a tag. */
  flush(): void;
}

/** Turns a `<think>` block at the start of a reply into reasoning. Anywhere else the tag is just text. */
function thinkSplitter(emit: (event: AdapterEvent) => void): ThinkSplitter {
  let place: 'start' | 'inside' | 'answer' = 'start';
  let closing = '';
  let held = '';
  let skipsSpace = false;
  /** The answer so far, while a lone closing tag could still turn it into reasoning, and its last characters. */
  let said: string | undefined = '';
  let tail = '';

  function say(type: 'text' | 'reasoning', text: string): void {
    if (skipsSpace) text = text.trimStart();
    if (!text) return;
    skipsSpace = false;
    emit({ type, text });
  }

  function answer(text: string): void {
    if (said !== undefined) {
      said += text;
      // Searching `said` itself for each piece would take quadratic time.
      const recent = tail + text;
      tail = recent.includes('\n') ? recent.slice(-LONE_CLOSING.length) : '';
      if (tail && recent.includes(LONE_CLOSING)) {
        const end = said.indexOf(LONE_CLOSING);
        const before = said.slice(0, end);
        const isQuoted = before.includes('<think>') || before.split(/```|~~~/).length % 2 === 0;
        if (!isQuoted) {
          emit({ type: 'retract' });
          say('reasoning', before.trim());
          text = said.slice(end + LONE_CLOSING.length);
          skipsSpace = true;
        }
        said = undefined;
      }
    }
    say('text', text);
  }

  function read(text: string): void {
    held = '';
    if (place === 'start') {
      if (MAYBE_OPENING.test(text)) return void (held = text);
      const opening = OPENING.exec(text);
      place = opening ? 'inside' : 'answer';
      if (opening) {
        closing = `</${opening[1]}>`;
        text = text.slice(opening[0].length);
        skipsSpace = true;
        said = undefined;
      }
    }
    if (place === 'answer') return answer(text);

    const end = text.indexOf(closing);
    if (end < 0) {
      held = MAYBE_CLOSING.exec(text.slice(-16))?.[0] ?? '';
      return say('reasoning', text.slice(0, text.length - held.length));
    }
    say('reasoning', text.slice(0, end).trimEnd());
    place = 'answer';
    skipsSpace = true;
    answer(text.slice(end + closing.length));
  }

  function flush(): void {
    say(place === 'inside' ? 'reasoning' : 'text', held);
    held = '';
  }

  return {
    flush,
    push(event) {
      const { type } = event;
      if (type === 'text' && event.echo === undefined) return read(held + event.text);
      if (type !== 'usage' && type !== 'health' && type !== 'state') {
        flush();
        const beginsAgain = type === 'checkpoint' || type === 'retract';
        if (beginsAgain || type === 'speaker' || type === 'tool') place = 'start';
        // Taking the answer back would now take this event with it.
        said = beginsAgain ? '' : undefined;
        tail = '';
      }
      emit(event);
    },
  };
}

/** Splits the rest of a reply whose `passed` events have already gone out as they were. */
export function splitThinking(passed: readonly AdapterEvent[]): EventFilter {
  let ready: AdapterEvent[] = [];
  const { push, flush } = thinkSplitter((event) => ready.push(event));
  passed.forEach(push);
  return (events, isLast) => {
    ready = [];
    events.forEach(push);
    if (isLast) flush();
    return ready;
  };
}
