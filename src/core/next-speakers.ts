import { apply, type ModeLookup } from './apply.js';
import type { Edit } from './changes.js';
import { nextSpeakers } from './floor.js';
import { isTakenOver } from './handovers.js';
import { EMPTY_STATE, PAGE_SIZE, type State } from './state.js';
import type { Post } from './types/index.js';

export interface NextSpeakers {
  /** Who speaks next. During a reply: who comes after it. */
  nextIds: readonly string[];
  /** Set when the mode chooses later, so that `nextIds` is only its fallback, or its chair. */
  undecided?: boolean;
}

/**
 * Who speaks next, if the person sends this draft now, or an empty one. The rules themselves are played forward up to
 * where the runner would ask `nextSpeakers`, so the answer cannot differ from what then happens.
 */
export function whoIsNext(
  now: State,
  modeNamed: ModeLookup,
  draft: Pick<Post, 'text' | 'to' | 'wholeRound'>,
): NextSpeakers {
  if (isTakenOver(now.head)) return { nextIds: [] };
  const { job } = now.head;
  const mode = modeNamed(now.head.mode);
  // A change copies the thread and each agent's totals. Only the end of the thread matters here.
  let state: State = {
    head: { ...now.head, stats: EMPTY_STATE.head.stats },
    thread: now.thread.slice(-PAGE_SIZE - now.head.agents.length),
  };
  const play = (edit: Edit): void => {
    state = apply(state, { ...edit, id: 'next', at: '', owner: job?.owner ?? '' }, modeNamed).state;
  };

  if (/\S/.test(draft.text)) play({ type: 'send', post: draft });
  const turn = job?.turns.at(-1);
  if (job && turn) {
    // Of turns that run at once, only the last to end decides anything.
    const directed = job.directed?.filter((id) => !job.turns.some(({ askedId }) => askedId === id));
    state = { ...state, head: { ...state.head, job: { ...job, directed, turns: [turn] } } };
    const replies = turn.messageIds.map((id) => ({ id, parts: [] }));
    play({ type: 'finish', turnId: turn.id, replies, status: turn.stopping ? 'stopped' : 'complete' });
  }
  play({ type: 'next-turn', to: draft.to });

  const { head } = state;
  const awaitsPlan = mode.allTakePart || head.job?.continues || (mode.planTurn && (mode.chaired || !head.picked));
  const awaitsReply = mode.readsReplies && turn && !job?.aside && !job?.summary && !job?.overridden;
  const undecided = !head.job?.directed && (awaitsPlan || awaitsReply) ? true : undefined;
  return { nextIds: nextSpeakers(head, mode), undecided };
}
