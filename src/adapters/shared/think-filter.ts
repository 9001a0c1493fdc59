import type { AdapterEvent } from '../../core/index.js';

/** Takes the next events of a reply, and gives those that are ready. With `isLast`, nothing is held back. */
export type EventFilter = (events: AdapterEvent[], isLast?: boolean) => AdapterEvent[];

/** Passes events on until one could be the start of a `<think>` tag. Only then does the code for those load. */
export function thinkFilter(): (...batch: Parameters<EventFilter>) => AdapterEvent[] | Promise<AdapterEvent[]> {
  const passed: AdapterEvent[] = [];
  let filter: EventFilter | undefined;
  let isInText = false;

  function mayBeginTag(event: AdapterEvent): boolean {
    const text = event.type === 'text' ? event.text : '';
    const mayBegin = (!isInText || text.includes('<')) && /^\s*<|\n<|^\s+$/.test(text);
    isInText = text !== '';
    return mayBegin;
  }

  return (events, isLast) => {
    if (filter) return filter(events, isLast);
    if (!events.some(mayBeginTag)) {
      for (const event of events) passed.push(event);
      return events;
    }
    return import('./think-tags.js')
      .then(
        ({ splitThinking }) => splitThinking(passed),
        // The tags then stay in the text.
        (): EventFilter => (unchanged) => unchanged,
      )
      .then((loaded) => (filter = loaded)(events, isLast));
  };
}
