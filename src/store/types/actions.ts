import type {
  AgentInput,
  AgentProfile,
  ChatModeIntent,
  Command,
  Decision,
  DecisionRule,
  Edit,
  Failure,
  FilePart,
  Json,
  Meta,
  ModeSettings,
  NextSpeakers,
  RunCaps,
  RunEndReason,
  SeenMessage,
} from '../../core/index.js';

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
