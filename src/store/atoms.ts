import { atom, batch, type ReadableAtom } from 'nanostores';
import {
  checkKind,
  countEarlier,
  currentRound,
  isSameJson,
  KINDS,
  modeContextOf,
  shownUsage,
  turnFollowsSpeaker,
  unfinishedReplies,
  whoIsNext,
  type ChangeType,
  type Message,
  type NextSpeakers,
  type WaitingMessage,
  type State,
} from '../core/index.js';
import type { Conversation } from './conversation.js';
import type { DerivedAtoms, Floor, Refusals } from './types/index.js';

/** Who speaks next if the person sends `text` now, to whomever the composer addresses. */
export function nextAfterDraft({ state, settings, modeNamed }: Conversation, text = ''): NextSpeakers {
  return whoIsNext(state, modeNamed, {
    text,
    to: settings.draftTo,
    wholeRound: settings.replies === 'round',
  });
}

function floorOf(conversation: Conversation): Floor {
  const { state, head, mode } = conversation;
  const { job, picked, fallback, handedBack } = head;
  const speakingIds = job?.turns.map(({ agentId }) => agentId) ?? [];
  const next = nextAfterDraft(conversation);
  const isPlanning =
    !!job &&
    speakingIds.length === 0 &&
    !job.directed &&
    !picked &&
    !!mode.planTurn &&
    turnFollowsSpeaker(mode) &&
    !job.continues;
  const unfinished = unfinishedReplies(state);
  return {
    ...next,
    busy: !!job,
    speakingIds,
    picked: picked && (speakingIds.length === 0 || !!job?.overridden || !!job?.aside),
    choosing: isPlanning || undefined,
    fallback,
    handedBack,
    resumable: (!job && head.stalled?.continues && unfinished.length === 0) || undefined,
    unfinished,
  };
}

function refusalsOf({ actor, surroundings }: Conversation): Refusals {
  const types = (Object.keys(KINDS) as ChangeType[]).filter((type) => KINDS[type].needs);
  return Object.fromEntries(
    types.map((type) => [type, checkKind(type, actor, surroundings)]).filter(([, refusal]) => refusal),
  );
}

/** A filter that gives the same array for as long as it is given the same array. */
function keeping<Item>(isKept: (item: Item) => boolean): (items: readonly Item[]) => readonly Item[] {
  let last: Record<'from' | 'to', readonly Item[]> | undefined;
  return (items) => {
    if (last?.from !== items) last = { from: items, to: items.filter(isKept) };
    return last.to;
  };
}

/** The atoms that follow from the shown state. They all change in one step, and only those whose values differ. */
export function deriveAtoms(conversation: Conversation): DerivedAtoms {
  const refreshers: (() => void)[] = [];
  // Not `computed`, which starts a timer whenever it is read without a listener.
  const derive = <Value>(read: (state: State) => Value, eq = Object.is): ReadableAtom<Value> => {
    const $value = Object.assign(atom(read(conversation.state)), { eq });
    refreshers.push(() => $value.set(read(conversation.state)));
    return $value;
  };

  let derivedFrom: unknown[] = [];
  conversation.watchers.add(() => {
    const sources = [conversation.state, conversation.settings, conversation.mode];
    if (sources.every((source, index) => source === derivedFrom[index])) return;
    derivedFrom = sources;
    batch(() => refreshers.forEach((refresh) => refresh()));
  });

  const shownMessages = keeping<Message>((message) => !message.deleted || !!message.versions);
  const shownWaiting = keeping<WaitingMessage>(({ returned }) => !returned);

  return {
    $agents: derive(({ head }) => head.agents),
    $messages: derive(({ head, thread }) => (head.hasDeleted ? shownMessages(thread) : thread)),
    $earlier: derive(countEarlier),
    $mode: derive(({ head }) => head.mode),
    $modeSettings: derive(({ head }) => modeContextOf(head, conversation.mode).settings, isSameJson),
    $round: derive(({ head }) => currentRound(head, conversation.mode)),
    $floor: derive(() => floorOf(conversation), isSameJson),
    $waiting: derive(({ head }) => shownWaiting(head.waiting)),
    $run: derive(({ head }) => head.run, isSameJson),
    $usage: derive(({ head }) => shownUsage(head.stats.usage), isSameJson),
    $health: derive(({ head }) => head.stats.health, isSameJson),
    $stats: derive(({ head }) => head.stats),
    $title: derive(({ head }) => head.title),
    $handovers: derive(({ head }) => head.handovers ?? [], isSameJson),
    $restrictions: derive(() => conversation.surroundings.restrictions, isSameJson),
    $refusals: derive(() => refusalsOf(conversation), isSameJson),
  };
}
