import type { ReadableAtom } from 'nanostores';
import type {
  Agent,
  AgentUpdateEvent,
  ChangeType,
  Failure,
  FilePart,
  Handover,
  Health,
  Message,
  ModeSettings,
  NextSpeakers,
  Part,
  Problem,
  Restrictions,
  Run,
  Stats,
  Usage,
  WaitingMessage,
} from '../../core/index.js';
import type { Actions } from './actions.js';
import type { Settings } from './settings.js';

/** Whose turn it is. */
export interface Floor extends NextSpeakers {
  /** Whether a turn is running or about to. */
  busy: boolean;
  /** The agents whose replies are in progress. */
  speakingIds: readonly string[];
  /** Whether the person chose the next speaker. */
  picked: boolean;
  /** The mode is choosing the speaker right now. */
  choosing?: boolean;
  /** Why the mode could not choose the latest speaker in its own way. */
  fallback?: Failure;
  /** The mode has handed the floor back to the person. */
  handedBack?: boolean;
  /** A request was halted between two phases, and the next turn takes it up. */
  resumable?: boolean;
  /** The stopped, interrupted and failed replies that `retry()` would replace. Empty while busy. */
  unfinished: readonly Message[];
}

/** `off`: the conversation has no storage but memory. */
export type SaveState = 'off' | 'saved' | 'saving' | 'unsaved';

/** How a store stands with its server. `none`: it has none. `refused`: this person may not read the conversation. */
export type LinkState = 'none' | 'connecting' | 'connected' | 'refused';

/** Something that the person should know, outside any one message. There is at most one of each kind. */
export interface Notice {
  /**
   * `refused`: a change was turned down and rolled back. `unsaved`: the storage is failing; it goes when saving resumes.
   * `damaged`: stored history could not all be restored. `newer-format`: a later version stored this conversation.
   * `fault`: a mode, a command or the set-up failed. `trimmed`: a model read only part of its prompt.
   */
  kind: 'refused' | 'unsaved' | 'damaged' | 'newer-format' | 'fault' | 'trimmed';
  /** In English. */
  detail: string;
  problem?: Problem;
}

/** For each kind of change that the interface is not to offer, the reason. */
export type Refusals = Partial<Record<ChangeType, Failure>>;

export interface ConversationStore extends Actions {
  readonly id: string;
  /** Resolves once stored state is loaded, or the first attempt at that has failed. */
  readonly ready: Promise<void>;

  /** In rotation order. */
  readonly $agents: ReadableAtom<readonly Agent[]>;
  /** The loaded end of the active branch. A reply in progress grows in `liveParts`, not here. */
  readonly $messages: ReadableAtom<readonly Message[]>;
  /** How many places on the branch come before `$messages`. */
  readonly $earlier: ReadableAtom<number>;
  readonly $mode: ReadableAtom<string>;
  /** Those of the current mode, its defaults included. */
  readonly $modeSettings: ReadableAtom<ModeSettings>;
  readonly $round: ReadableAtom<number>;
  readonly $floor: ReadableAtom<Floor>;
  readonly $waiting: ReadableAtom<readonly WaitingMessage[]>;
  /** The run in progress, or the last one until the conversation moves on. */
  readonly $run: ReadableAtom<Run | undefined>;
  readonly $usage: ReadableAtom<Usage>;
  readonly $health: ReadableAtom<Health | null>;
  readonly $stats: ReadableAtom<Stats>;
  readonly $title: ReadableAtom<string>;
  /** On a server: the latest calls for a person, takeovers and returns to the agents. The last says how things stand. */
  readonly $handovers: ReadableAtom<readonly Handover[]>;
  /** The composer's text. It belongs to this browser alone. */
  readonly $draft: ReadableAtom<string>;
  /** `connecting` until the server has first answered. A connection that drops later shows in `$save`. */
  readonly $link: ReadableAtom<LinkState>;
  readonly $save: ReadableAtom<SaveState>;
  /** The messages that the storage refused, which are on screen only. */
  readonly $unsavedIds: ReadableAtom<readonly string[]>;
  /** The files that are on their way to the server, each with the share that has gone out, from 0 to 1. */
  readonly $uploads: ReadableAtom<ReadonlyMap<FilePart, number>>;
  readonly $notices: ReadableAtom<readonly Notice[]>;
  /** What the backends in use cannot do, and why. */
  readonly $restrictions: ReadableAtom<Restrictions>;
  /** What rights, `locked` and the backends rule out. */
  readonly $refusals: ReadableAtom<Refusals>;
  readonly $settings: ReadableAtom<Settings>;

  /** The parts of a message whose status is `'streaming'`. It notifies for every token. */
  liveParts(messageId: string): ReadableAtom<readonly Part[]>;
  subscribeToAgentUpdates(listener: (event: AgentUpdateEvent) => void): () => void;
  /** Replaces the settings that are named and keeps the rest. */
  configure(settings: Settings): void;

  setDraft(text: string): void;
  /** Shows a notice, in place of any other of its kind. */
  notify(notice: Notice): void;
  dismissNotice(kind: Notice['kind']): void;
  /** Stops its own replies and frees everything. Resolves once what is pending has been offered to the storage. */
  destroy(): Promise<void>;
}

export type DerivedAtoms = Pick<
  ConversationStore,
  | '$agents'
  | '$messages'
  | '$earlier'
  | '$mode'
  | '$modeSettings'
  | '$round'
  | '$floor'
  | '$waiting'
  | '$run'
  | '$usage'
  | '$health'
  | '$stats'
  | '$title'
  | '$handovers'
  | '$restrictions'
  | '$refusals'
>;
