import type { SeenMessage } from '../adapter.js';
import type { Agent, Json, Message, Rotation } from '../types.js';

/** What a mode wants changed. An id in both lists ends up enabled. */
export interface ChatModeIntent {
  readonly toEnable: readonly string[];
  readonly toDisable: readonly string[];
}

export interface ProgressionContext {
  /** The reply that has just completed. Absent when a turn is skipped. */
  reply?: Message;
  state?: Json;
}

export interface RoundContext {
  /** Who spoke last in this round, and how many turns the round has had. */
  last: NonNullable<Rotation['last']>;
  state?: Json;
}

export interface PlanContext {
  agents: readonly Agent[];
  /** The end of the thread, without whispers. */
  messages: readonly SeenMessage[];
  /** The agent that the person picked for this turn, if they did. */
  pickedId?: string;
  state?: Json;
  /** Whether the same job's last plan said `continues`. */
  continuing: boolean;
  signal: AbortSignal;
  /** Puts a question to a model, off the thread. Its usage counts towards the totals and caps. */
  ask(question: { instructions: string; task: string; model?: string; backend?: string }): Promise<string>;
}

export interface TurnPlan {
  /** Several answer at once. None hands the floor back to the person. */
  speakers: readonly string[];
  /** The speakers are asked to sum up. */
  summary?: boolean;
  /** `planTurn` is called again once these speakers have finished. */
  continues?: boolean;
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
  /** Who is enabled once the enabled agent's turn is over. */
  handleConversationProgression(agents: readonly Agent[], context: ProgressionContext): ChatModeIntent;
  /** `agents` includes the new one, disabled. */
  handleAgentAdded?(agents: readonly Agent[], id: string): ChatModeIntent;
  /** `agents` still includes the one that is leaving. */
  handleAgentRemoved?(agents: readonly Agent[], id: string): ChatModeIntent;
  /** Whether the next turn opens a new round. By default a round has as many turns as there are unmuted agents. */
  endsRound?(agents: readonly Agent[], context: RoundContext): boolean;
  /** Chooses the speakers just before a turn, in place of the enabled agents. Mentions and whispers bypass it. */
  planTurn?(context: PlanContext): TurnPlan | Promise<TurnPlan>;
  /** Brings the rest of the mode when a conversation first uses it. No turn starts until it is there. */
  load?(): Promise<Partial<ChatModeHandler>>;
}

export const NO_CHANGE: ChatModeIntent = { toEnable: [], toDisable: [] };
