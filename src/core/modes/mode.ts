import type { SeenMessage } from '../adapter.js';
import type { PastPhase } from '../phases/progress.js';
import type { PhasePlan, PlanResult } from '../phases/types.js';
import type { Failure } from '../problem.js';
import type { Agent, DataPart, Head, Json, Message, ModeSettings, Rotation } from '../types/index.js';

/** What a mode wants changed. An id in both lists ends up enabled. */
export interface ChatModeIntent {
  readonly toEnable: readonly string[];
  readonly toDisable: readonly string[];
}

export interface ModeContext {
  /** What the mode's last plan asked to have stored. */
  state?: Json;
  /** The mode's `settings`, with what the author and the person have set in this conversation. */
  settings: ModeSettings;
}

export interface RunProgress {
  turnsTaken: number;
  /** By the caps on turns and rounds, where a round has a turn for each unmuted agent. */
  turnsLeft: number;
}

export interface ProgressionContext extends ModeContext {
  /** The reply that has just completed. Absent when a turn is skipped. */
  reply?: Message;
  /** Who gave the public replies since the person last spoke, oldest first: two for each agent at most. */
  speakerIds: readonly string[];
  /** Set during a public run. */
  run?: RunProgress;
}

export interface RoundContext extends ModeContext {
  /** Who spoke last in this round, and how many turns the round has had. */
  last: NonNullable<Rotation['last']>;
}

export interface PlanContext extends ModeContext {
  agents: readonly Agent[];
  /** The end of the thread, without whispers. */
  messages: readonly SeenMessage[];
  /** The agent that the person picked for this turn, if they did. */
  pickedId?: string;
  /** Whether the same job's last plan said `continues`. */
  continuing: boolean;
  /** The phases that this request has been through, oldest first. They are read from the thread, so a reload loses none. */
  phases: readonly PastPhase[];
  /** The `result` that the person's latest message follows directly, if it does. */
  answered?: DataPart;
  signal: AbortSignal;
  /** Puts a question to a model, off the thread. Its usage counts towards the totals and caps. */
  ask(question: { instructions: string; task: string; model?: string; backend?: string }): Promise<string>;
}

export interface TurnPlan extends PhasePlan {
  /** Several answer at once. None hands the floor back to the person. */
  speakers: readonly string[];
  /** The speakers are asked to sum up. */
  summary?: boolean;
  /** With no speakers: what the request has come to. */
  result?: PlanResult;
  /** With no speakers: why the mode cannot go to work. The person is told. */
  refusal?: Failure;
  /** Why these speakers are only a stand-in for the mode's own choice. The person is told. */
  fallback?: Failure;
  /** Stored with the conversation and given back as `state`. */
  state?: Json;
}

/**
 * Decides who speaks. Agents come in rotation order. All methods but `planTurn` must be pure, since a change may be
 * applied again on top of someone else's. One that is left out behaves as in round robin.
 */
export interface ChatModeHandler {
  readonly name: string;
  readonly label?: string;
  /** One line on what the mode does. */
  readonly description?: string;
  /** Any number of agents may be enabled, and they answer at once. Otherwise at most one is, whatever an intent says. */
  readonly parallel?: boolean;
  /** The enabled agent sums up what the others say, and the agent list marks it so and not as next. */
  readonly chaired?: boolean;
  /** Every unmuted agent takes part in each request, so none is picked. */
  readonly allTakePart?: boolean;
  /** Who is next depends on what a reply says, so nobody is named as next while one is being written. */
  readonly readsReplies?: boolean;
  /** Agents get the tool `transfer`. If the mode then enables the agent that was named, that one answers at once. */
  readonly transfers?: boolean;
  /** Added to every agent's instructions. */
  readonly instructions?: string;
  /** The names of its settings, with their defaults. A value has to be of the same type as its default. */
  readonly settings?: ModeSettings;
  /** Why these settings cannot be used, although their types are right. */
  checkSettings?(settings: ModeSettings): Failure | undefined;
  /** Who is enabled once the enabled agent's turn is over. */
  handleConversationProgression(agents: readonly Agent[], context: ProgressionContext): ChatModeIntent;
  /** `agents` includes the new one, disabled. */
  handleAgentAdded?(agents: readonly Agent[], id: string, context: ModeContext): ChatModeIntent;
  /** `agents` still includes the one that is leaving. */
  handleAgentRemoved?(agents: readonly Agent[], id: string, context: ModeContext): ChatModeIntent;
  /** Whether the next turn opens a new round. By default a round has as many turns as there are unmuted agents. */
  endsRound?(agents: readonly Agent[], context: RoundContext): boolean;
  /** Chooses the speakers just before a turn, in place of the enabled agents. Mentions and whispers bypass it. */
  planTurn?(context: PlanContext): TurnPlan | Promise<TurnPlan>;
  /** Brings the rest of the mode when a conversation first uses it. No turn starts until it is there. */
  load?(): Promise<Partial<ChatModeHandler>>;
}

export const NO_CHANGE: ChatModeIntent = { toEnable: [], toDisable: [] };

export function modeContextOf({ modeState, modeSettings }: Head, mode: ChatModeHandler): ModeContext {
  return { state: modeState, settings: { ...mode.settings, ...modeSettings?.[mode.name] } };
}
