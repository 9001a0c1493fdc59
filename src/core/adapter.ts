import type {
  Agent,
  Asker,
  DataPart,
  FilePart,
  Json,
  RequestFields,
  Message,
  Part,
  SourcePart,
  ToolPart,
} from './types/index.js';

/** A tool call in an earlier message. Of another agent's there is only the name, and the result if the tool is `shared`. */
export interface SeenCall {
  name: string;
  /** The arguments, as JSON. */
  input?: string;
  /** The result as JSON, or how the call ended without one. */
  outcome?: string;
  /** Whether the other agents get the result. */
  shared?: boolean;
}

/** A message as an agent may see it. */
export type SeenMessage = Pick<Message, 'id' | 'role' | 'agentId' | 'name' | 'text' | 'round' | 'backendId'> & {
  files?: readonly FilePart[];
  calls?: readonly SeenCall[];
  /** Only on the agent's own messages. */
  reasoning?: string;
  /** Set where not every agent sees it, as with a whisper. */
  private?: boolean;
};

export interface ToolDefinition {
  name: string;
  description: string;
  /** A JSON schema for the arguments. */
  parameters: Json;
}

/** What a tool is given besides its arguments. */
export interface ToolContext {
  signal: AbortSignal;
  agentId: string;
  conversationId: string;
  person: Asker;
  /** What the page said when the person asked for this turn. It proves nothing. */
  context?: Json;
  progress(text: string): void;
  /** Lists a source under the reply, and gives its number. */
  cite(source: Omit<SourcePart, 'type'>): number;
  /** Shows the person a form. Resolves to a value that fits the JSON schema, or to `null` if they decline. */
  ask(question: { message: string; schema: Json }): Promise<Json>;
}

/** A tool that the page offers to the agents. */
export interface Tool extends ToolDefinition {
  run(input: Json, context: ToolContext): unknown;
  /** Words for people, in place of its name. */
  label?: string;
  /** The server sends no client its arguments or result. */
  private?: boolean;
  /** Set to `false` to run without asking the person. */
  needsApproval?: boolean;
  /** Whether the other agents get its results. */
  shared?: boolean;
  /** The tag name of an element that shows the result. It receives the call as its `call` property. */
  element?: string;
}

/** All that an adapter is told about one request. */
export interface Turn {
  id: string;
  conversationId: string;
  /** For a backend that keeps history: one for each agent and branch, or one for all if it directs the turns. */
  threadId: string;
  round: number;
  agent: Agent;
  agents: readonly Pick<Agent, 'id' | 'name'>[];
  /** The system prompt: the shared instructions, the agent's own, and who else is there. */
  instructions: string;
  /** Only what this agent may see, oldest first. */
  messages: SeenMessage[];
  /** The page's context and numbered sources, as one text. It goes after the messages, and is not kept for later turns. */
  quoted?: string;
  /** What is asked of the agent after the messages, such as to sum up. */
  task?: string;
  /** A JSON schema that the reply has to fit. The adapter yields the JSON as text, and the store checks it. */
  output?: Json;
  /**
   * Set with `promptLayout: 'shared'`, where `instructions` is the same for all agents: who is to speak and how. It
   * goes after the messages.
   */
  closing?: string;
  tools: readonly ToolDefinition[];
  /** The author's `body` for the conversation, with the agent's on top. */
  body?: RequestFields;
  /**
   * What the agent has produced so far in this turn, one entry for each earlier request, with the results of its tool
   * calls and the person's answers filled in. Empty for the first request, unless a retry goes on from calls that ran.
   */
  steps: readonly (readonly Part[])[];
  /** The last `state` event from this backend on this thread. */
  state?: Json;
  /** The whole roster, given only to an adapter with `directsTurns`. */
  roster?: readonly Agent[];
  /** The part of `instructions` that every agent gets. */
  sharedInstructions?: string;
  /** Given by the server to an adapter with `directsTurns`: whether its last command, on any instance, was `pause`. */
  paused?: boolean;
}

export type AdapterEvent =
  /** More text. `echo` is set on the part that the text went to, and closes that part. */
  | { type: 'text' | 'reasoning'; text: string; echo?: Json }
  /**
   * Opens a tool call, or updates the one with this id, also from an earlier step. `inputText` is appended; the other
   * fields replace. A call left `running` when the stream ends is for the page to run. One left in `approval` waits for
   * the person. Either leads to another request.
   */
  | (Pick<ToolPart, 'type' | 'id'> & Partial<ToolPart>)
  | SourcePart
  | FilePart
  | Omit<DataPart, 'text'>
  /** `retract` takes back everything since the last `checkpoint`, or since the request began. */
  | { type: 'checkpoint' | 'retract' }
  /** Replaces the text of the current message. */
  | { type: 'rewrite'; text: string }
  /** The backend's own id for the current message. Later turns get it back as the message's `backendId`. */
  | { type: 'backend-id'; id: string }
  /** For this request alone. A later event replaces the fields that it has. `inputTokens` includes the cache's. */
  | {
      type: 'usage';
      inputTokens?: number;
      outputTokens?: number;
      cachedTokens?: number;
      cacheWriteTokens?: number;
      cost?: number;
      model?: string;
    }
  | { type: 'health'; score: number }
  /**
   * The backend chose who speaks. A new message begins, unless `id` is that of an earlier `speaker` event, or the
   * turn's, which stands for what the agent said before the first such event.
   */
  | { type: 'speaker'; name: string; id?: string; agentId?: string }
  /** The reply was cut short, by the token limit or by a content filter. */
  | { type: 'cut-off'; reason: 'length' | 'filter' }
  /** Stored with the conversation at once, and given back as `turn.state`. Never put a key here. */
  | { type: 'state'; state: Json };

/** What a backend may be unable to honour. `past` is editing, deleting, excluding and regenerating. */
export type Control = 'messages' | 'roster' | 'turn-order' | 'retry' | 'past' | 'summary';

/** For each control that cannot be used, the reason in words for the person. */
export type Restrictions = Partial<Record<Control, string>>;

/** `end` closes the backend's side of the conversation for good. */
export type Command = 'pause' | 'resume' | 'end';

export interface Adapter {
  /**
   * Ending the iteration is success. Throwing is failure, and the error's message is shown to the person.
   * An error whose `code` is `'context-overflow'` is tried again with less history, and one with `'pictures-refused'` with
   * a line of text for each picture.
   */
  respond(turn: Turn, context: { signal: AbortSignal }): AsyncIterable<AdapterEvent>;
  /** Called when a reply is likely to be asked for, so that it can fetch its code. It may be called often. */
  prepare?(): void;
  /** The model of agents that name none, for labels and prices. */
  readonly model?: string;
  /** The backend decides who speaks and keeps one thread for everyone, so nothing sent to it is private. */
  readonly directsTurns?: boolean;
  /** For an adapter that stands for several backends: whether this agent's has `directsTurns`. */
  directsTurnsOf?(agent: Agent): boolean;
  /** Whether this agent's replies have to wait while the device is offline. */
  needsNetwork?(agent: Agent): boolean;
  restrictions?(state: Json | undefined): Restrictions;
  /** The reason why this file cannot be sent, or nothing if it can. */
  refusesFile?(file: FilePart): string | undefined;
  /** The largest file that `refusesFile` lets through, for the composer to show. */
  readonly maxFileBytes?: number;
  /** The ids of the models that it offers, at an agent's own `endpoint` if one is given. */
  listModels?(query?: { endpoint?: string; signal?: AbortSignal }): Promise<string[]>;
  /** Resolves to the new state, if that changes. */
  command?(command: Command, state: Json | undefined): Promise<Json | undefined>;
}
