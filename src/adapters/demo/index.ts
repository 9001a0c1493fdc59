import type { Adapter } from '../../core/index.js';
import { sleep } from '../../http/index.js';
import { scriptedPhase } from './phases.js';
import { scriptedReply } from './script.js';

export interface DemoOptions {
  /** The pause before each word, in milliseconds. 28 by default; 0 uses no timers at all. */
  delay?: number;
}

const WORDS_OF_THOUGHT = 14;

/** Recites a scripted discussion. It calls no model, so it costs nothing and reports no tokens. */
export function demoAdapter({ delay = 28 }: DemoOptions = {}): Adapter {
  return {
    model: 'demo',
    needsNetwork: () => false,
    async *respond(turn, { signal }) {
      if (delay > 0) await sleep(delay * WORDS_OF_THOUGHT, signal);
      for (const word of (scriptedPhase(turn) ?? scriptedReply(turn)).split(/(?<=\s)(?=\S)/)) {
        if (delay > 0) await sleep(delay, signal);
        signal.throwIfAborted();
        yield { type: 'text', text: word };
      }
      yield { type: 'usage', cost: 0 };
    },
  };
}
