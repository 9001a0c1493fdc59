import type { Actor, Right } from '../actor.js';
import type { Control, Restrictions } from '../adapter.js';
import type { ChatModeHandler } from '../modes/mode.js';
import type { Failure } from '../problem.js';
import type { Draft, State } from '../state.js';
import type { Agent, FilePart } from '../types/index.js';

/** What a check has to know besides the state: what the backends take, and which modes there are. */
export interface Surroundings {
  restrictions: Restrictions;
  modes: readonly ChatModeHandler[];
  /** Whether the roster, the mode and import are held against the person. */
  locked?: boolean;
  /** Whether there are people who can be called. */
  hasStaff?: boolean;
  /** Whether one of them has taken over from the agents. */
  isTakenOver?: boolean;
  refusesFile(file: FilePart): string | undefined;
  /** Whether this agent's backend keeps one thread for all its agents. */
  sharesThread(agent: Agent): boolean;
}

/** All that a kind's own check is given. */
export interface Situation extends State, Surroundings {
  actor: Actor;
}

/** What those who store, send and permit a change have to know about its kind. */
export interface Traits {
  /** The least right that it takes. With `null`, only a store makes it, and no client may send it. */
  needs: Right | null;
  /** The control under which a backend may restrict it. */
  control: Control | null;
  /** A `locked` conversation does not offer it. */
  isLockable: boolean;
  /** It may lead to requests that cost money. */
  startsTurns: boolean;
  /** It does nothing but ask agents to speak, so it is refused while staff have taken over. */
  needsAgents: boolean;
  /** It carries words, or is a step of a turn that does, so it stays on screen when a storage refuses it. */
  keptWhenRefused: boolean;
  /** It may take away the very words that a storage objects to. */
  erases: boolean;
  /** It cuts the active branch, and fails if the conversation has moved on. */
  branches: boolean;
  /** It holds what a person typed, so it is still sent long after it was made. */
  holdsWords: boolean;
  /** It is what is left of a turn, and must not bring a deleted conversation back. */
  isTurnRemains: boolean;
  /** Applying it twice does no harm, so its id need not be remembered. */
  isIdempotent: boolean;
}

export interface ChangeKind<Edit> extends Traits {
  /** Why this edit is refused, if it is, although its traits allow it. */
  check?(situation: Situation, edit: Edit): Failure | undefined;
  /** Pure and total. It leaves the draft alone if the edit no longer makes sense. */
  apply(draft: Draft, edit: Edit): void;
}

export type Kinds<Edits> = { [Type in keyof Edits]: ChangeKind<Edits[Type]> };

/** A person's change that is simply rolled back when it is refused. Its kind has to say who may make it. */
export const CHOICE = {
  isLockable: false,
  startsTurns: false,
  needsAgents: false,
  keptWhenRefused: false,
  erases: false,
  branches: false,
  holdsWords: false,
  isTurnRemains: false,
  isIdempotent: false,
};

/** A person asks for turns. */
export const REQUEST = {
  ...CHOICE,
  needs: 'speak',
  startsTurns: true,
  needsAgents: true,
  keptWhenRefused: true,
} as const;

/** A store's own record of what has happened. */
export const REPORT: Traits = { ...CHOICE, needs: null, control: null, keptWhenRefused: true };
