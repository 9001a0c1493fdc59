import { atom, batch, type WritableAtom } from 'nanostores';
import {
  checkKind,
  currentRound,
  KINDS,
  isSameJson,
  nextSpeakers,
  shownUsage,
  unfinishedReplies,
  type ChangeType,
  type State,
} from '../core/index.js';
import type { Conversation } from './conversation.js';
import type { ConversationStore, Floor, Refusals } from './types.js';

type DerivedName =
  | '$agents'
  | '$messages'
  | '$earlier'
  | '$mode'
  | '$round'
  | '$floor'
  | '$waiting'
  | '$run'
  | '$usage'
  | '$health'
  | '$stats'
  | '$title'
  | '$restrictions'
  | '$refusals';

function floorOf({ state, head, mode }: Conversation): Floor {
  const { job, agents, picked } = head;
  const speakingIds = job?.turns.map(({ agentId }) => agentId) ?? [];
  let nextIds = nextSpeakers(head, mode);
  if (speakingIds.length > 0 && !mode.parallel) {
    const queued = job?.directed?.filter((id) => !speakingIds.includes(id)) ?? [];
    const enabledIds = nextSpeakers({ ...head, job: undefined }, mode);
    const rotates = !job?.overridden && !job?.summary && enabledIds.some((id) => speakingIds.includes(id));
    const after = rotates ? mode.handleConversationProgression(agents, { state: head.modeState }).toEnable : enabledIds;
    nextIds = job?.continues ? enabledIds : [...queued, ...after].slice(0, 1);
  }
  return {
    busy: !!job,
    speakingIds,
    nextIds,
    picked: picked && (speakingIds.length === 0 || !!job?.overridden),
    undecided: mode.planTurn && !picked ? true : undefined,
    unfinished: unfinishedReplies(state),
  };
}

function refusalsOf({ actor, surroundings }: Conversation): Refusals {
  const types = (Object.keys(KINDS) as ChangeType[]).filter((type) => KINDS[type].needs);
  return Object.fromEntries(
    types.map((type) => [type, checkKind(type, actor, surroundings)]).filter(([, refusal]) => refusal),
  );
}

/** The atoms that follow from the shown state. They all change in one step, and only those whose values differ. */
export function deriveAtoms(conversation: Conversation): Pick<ConversationStore, DerivedName> {
  const refreshers: (() => void)[] = [];
  const derive = <Value>(read: (state: State) => Value, eq = Object.is): WritableAtom<Value> => {
    const $value = atom(read(conversation.state));
    refreshers.push(() => {
      const value = read(conversation.state);
      if (!eq(value, $value.value)) $value.set(value);
    });
    return $value;
  };

  let filtered: Record<'from' | 'to', State['thread']> | undefined;
  const messagesOf = ({ head, thread }: State): State['thread'] => {
    if (!head.hasDeleted) return thread;
    if (filtered?.from !== thread)
      filtered = { from: thread, to: thread.filter((message) => !message.deleted || message.versions) };
    return filtered.to;
  };

  let derivedFrom: unknown[] = [];
  conversation.watchers.add(() => {
    const sources = [conversation.state, conversation.settings, conversation.mode];
    if (sources.every((source, index) => source === derivedFrom[index])) return;
    derivedFrom = sources;
    conversation.live.prune();
    batch(() => refreshers.forEach((refresh) => refresh()));
  });

  return {
    $agents: derive(({ head }) => head.agents),
    $messages: derive(messagesOf),
    $earlier: derive(({ head, thread }) => head.length - thread.length),
    $mode: derive(({ head }) => head.mode),
    $round: derive(({ head }) => currentRound(head, conversation.mode)),
    $floor: derive(() => floorOf(conversation), isSameJson),
    $waiting: derive(({ head }) => head.waiting),
    $run: derive(({ head }) => head.run, isSameJson),
    $usage: derive(({ head }) => shownUsage(head.stats.usage), isSameJson),
    $health: derive(({ head }) => head.stats.health, isSameJson),
    $stats: derive(({ head }) => head.stats),
    $title: derive(({ head }) => head.title),
    $restrictions: derive(() => conversation.surroundings.restrictions, isSameJson),
    $refusals: derive(() => refusalsOf(conversation), isSameJson),
  };
}
