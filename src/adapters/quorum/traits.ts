import type { Restrictions } from '../../core/index.js';
import { modelFor, needsNetwork, type AdapterTraits, type HttpAdapterOptions } from '../options.js';
import { problems } from '../problems.js';

/** What is stored with the conversation. */
export type DebateState = {
  id: string;
  /** Agent ids in speaking order. Names need not be unique, so speakers are found by their place. */
  seats: string[];
  /** The turns of the whole debate, and how many of them and what cost this conversation has been given. */
  turns: number;
  taken: number;
  cost: number;
  /** Set from the request for a turn until its end. If it is still set at the next one, the server may know better. */
  unsettled?: boolean;
  ended?: boolean;
};

/** Counted here, because the server reports a round too many and calls failed debates completed. */
export function isOver({ ended, taken, turns }: DebateState): boolean {
  return ended === true || taken >= turns;
}

function restrictionsOf(state: DebateState | undefined): Restrictions {
  const { wordings } = problems;
  return {
    'turn-order': wordings['debate-directs-turns'],
    past: wordings['debate-keeps-transcript'],
    summary: wordings['debate-no-summary'],
    ...(state && { roster: wordings['debate-agents-fixed'], messages: wordings['debate-no-messages'] }),
    ...(state && isOver(state) && { messages: wordings['debate-over'], retry: wordings['debate-over'] }),
  };
}

/** The page knows these before the adapter's code has loaded. */
export function quorumTraits(options: HttpAdapterOptions): AdapterTraits {
  return {
    model: modelFor({}, options),
    directsTurns: true,
    needsNetwork: () => needsNetwork({}, options),
    restrictions: (state) => restrictionsOf(state as DebateState | undefined),
    refusesFile: ({ name }) => problems.failure('debate-no-files', { name }).error,
  };
}
