import type { ReadableAtom } from 'nanostores';
import type {
  Adapter,
  Agent,
  AgentInput,
  AgentProfile,
  AgentUpdateEvent,
  AuthorsAgent,
  ChangeType,
  ChatModeIntent,
  Command,
  ConversationStorage,
  Decision,
  DecisionRule,
  Edit,
  Failure,
  FilePart,
  Handover,
  Health,
  Json,
  Message,
  MessageInput,
  Meta,
  ModeSettings,
  NextSpeakers,
  Part,
  Problem,
  Restrictions,
  Rights,
  Run,
  RunCaps,
  RunEndReason,
  SeenMessage,
  Stats,
  Usage,
  WaitingMessage,
} from '../core/index.js';
import type { DeclaredSettings } from './settings.js';

/** What the page's author decides, and may change at any time through `configure`. */
export interface Settings extends DeclaredSettings {
  /** Only what differs from the last list takes effect, so the person's own changes survive. */
  agents?: readonly AuthorsAgent[];
  /** Takes effect when it differs from the last one given. */
  mode?: string;
  adapter?: Adapter;
  /** Serve the agents that set `backend`. */
  adapters?: Readonly<Record<string, Adapter>>;
  userName?: string;
  /** Whom the composer's text is whispered to. It is kept with the draft, so that a reload cannot make that public. */
  draftTo?: readonly string[];
  /** The files that are attached in the composer. They are kept with the draft. */
  draftFiles?: readonly FilePart[];
  /** For a conversation on the server: sent with each request to it. A function is called each time. */
  headers?: Record<string, string> | (() => Record<string, string> | Promise<Record<string, string>>);
  /** The interface offers no change to the roster or the mode, and no import. The page's own script can still make them. */
  locked?: boolean;
  /** Set by a store on the server: what this person may do. */
  rights?: Rights;
  /** Set by a store on the server: whether there are people who can be called. */
  hasStaff?: boolean;
  /** Set by a store on the server: the `personId` of this person's messages, or `null` until the server has said it. */
  personId?: string | null;
}

export interface StoreOptions extends Settings {
  /** The conversation's id in its storage. */
  id?: string;
  /** History for a conversation that is not stored yet. */
  messages?: readonly MessageInput[];
  storage?: ConversationStorage | Promise<ConversationStorage>;
  /** Runs and announces nothing that is not stored: while the storage fails, the conversation waits. */
  requireStorage?: boolean;
}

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

export interface Audience {
  /** Agent ids, for a whisper, or `null` for everyone. By default it is `draftTo`, to whom the composer whispers. */
  to?: readonly string[] | null;
}

export interface DecideOptions extends Audience {
  /** Without them, the agents answer freely and rank each other's answers. */
  options?: readonly string[];
  rule?: DecisionRule;
}

export interface SendOptions extends Audience {
  files?: readonly FilePart[];
}

export interface ExportOptions {
  /** Only the active branch, with no instructions, whispers, reasoning, tool data, `meta` or costs. */
  public?: boolean;
}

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

/** What a person can ask of a conversation. Actions take effect in the order in which they are called. */
export interface Actions {
  /** Who speaks next if the person sends `draft` now. Without one, that is `$floor`'s answer. */
  whoIsNext(draft?: string): NextSpeakers;
  /** Why the interface is not to offer this change now, if so. */
  check(edit: Edit): Failure | undefined;
  /** Resolves when the turns that it led to have ended. Rejects, with nothing posted, if the message is refused. */
  send(text: string, options?: SendOptions): Promise<void>;
  /** Sends the draft with its files, to its addressees. It stays stored until it is a message, and comes back if refused. */
  sendDraft(): Promise<void>;
  /** Posts the question and has every unmuted agent decide it, in any mode. After a stop, its `outcome` is `'unfinished'`. */
  decide(question: string, options?: DecideOptions): Promise<Decision>;
  nextTurn(options?: Audience): Promise<void>;
  stop(): void;
  retry(options?: Audience): Promise<void>;
  /** With `messageId`, only that one of several failed replies is given up. */
  skip(messageId?: string): void;
  clear(): void;
  sendWaiting(id: string): Promise<void>;
  cancelWaiting(id: string): void;
  answerApproval(messageId: string, toolCallId: string, approved: boolean): void;
  /** Answers the form on a call. `null` declines. If the answer does not fit the form's schema, the form says why. */
  answerForm(messageId: string, toolCallId: string, answer: Json): void;
  /** The reason why this file cannot be attached, or nothing if it can. */
  refusesFile(file: FilePart): string | undefined;
  /** The file with its `url` or `content`, which one that is `stored` lacks. With `preview`, `url` is a small copy, if there is one. */
  loadFile(file: FilePart, options?: { preview?: boolean }): Promise<FilePart>;

  /** Returns the new agent's id. */
  addAgent(agent: AgentInput): string;
  updateAgent(id: string, profile: Partial<AgentProfile>): void;
  removeAgent(id: string): void;
  toggleAgent(id: string): void;
  muteAgent(id: string, muted: boolean): void;
  moveAgent(id: string, index: number): void;
  setChatMode(name: string): void;
  /** Changes settings of the current mode. `null` puts one back to its default. */
  setModeSettings(settings: ModeSettings): void;
  /** Applies an intent in one step. */
  processAgentIntent(intent: ChatModeIntent): void;
  /** Passes the turn on as the mode would. The store does this itself when a turn completes. */
  handleConversationProgression(): void;
  /** Leaves only the first enabled agent enabled. */
  enforceRoundRobinInvariant(): void;

  /** Resolves when the run ends, not when it pauses. */
  run(caps?: RunCaps, options?: Audience): Promise<{ reason: RunEndReason }>;
  /** The running turn finishes first. */
  pauseRun(): void;
  resumeRun(): void;
  summarize(agentId: string, options?: Audience): Promise<void>;
  /** Passes a command to the backends that take it. */
  command(command: Command): Promise<void>;

  /** On a server with staff: puts the conversation at the top of their list. The agents go on answering. */
  callPerson(): Promise<void>;
  /** For staff: stops the running turn, and no agent answers until `handBack`. Resolves when that is stored. */
  takeOver(): Promise<void>;
  /** For staff: the agents answer again, from the next message on. */
  handBack(): Promise<void>;

  /** Starts a new branch. A person's edited message is answered again, without the files at the places in `removeFiles`. */
  editMessage(id: string, text: string, options?: Audience & { removeFiles?: readonly number[] }): Promise<void>;
  regenerate(id: string, options?: Audience & { agentId?: string }): Promise<void>;
  /** Switches to the branch of one of the message's `versions`. */
  showVersion(id: string, versionId: string): Promise<void>;
  deleteMessage(id: string): Promise<void>;
  excludeMessage(id: string, excluded: boolean): Promise<void>;
  /** Puts a reply's `aside` back into its text. */
  restoreAside(id: string): Promise<void>;
  /** Merges into the message's `meta`, where `null` removes a key. No model receives it. */
  annotate(messageId: string, meta: Meta): Promise<void>;
  /** The instructions and history that a reply was given. */
  briefingOf(id: string): Promise<{ instructions: string; messages: SeenMessage[] }>;

  /** Adds up to `count` messages to the start of `$messages`. */
  loadEarlier(count?: number): Promise<void>;
  rename(title: string): void;
  export(format: 'json' | 'markdown', options?: ExportOptions): Promise<string>;
  import(json: string): Promise<void>;
}
