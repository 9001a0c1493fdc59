import type { MessageStatus, Rating, ToolPart } from '../../core/index.js';

/** Every event has these. None has a message's text, a tool's arguments or result, or a key. */
interface Circumstances {
  /** ISO 8601. */
  at: string;
  /** As the page, the hook and tools know it. */
  conversationId?: string;
  /** The id that `authorize` gave, or a visitor's. */
  personId?: string;
}

export interface TurnEvent {
  type: 'turn';
  turnId: string;
  agentId: string;
  status: Exclude<MessageStatus, 'streaming'>;
  /** The code of the problem that ended it, if it has one. */
  code?: string;
  model?: string;
  durationMs: number;
  inputTokens?: number;
  outputTokens?: number;
  cachedTokens?: number;
  cost?: number | null;
}

export interface ToolEvent {
  type: 'tool';
  turnId: string;
  agentId: string;
  /** Absent if the model asked for a tool that it was not offered, since the name is then its own text. */
  name?: string;
  state: ToolPart['state'];
  code?: string;
}

export interface ServerRatingEvent {
  type: 'rating';
  messageId: string;
  agentId?: string;
  /** `null` when it was taken back. */
  rating: Rating | null;
  hasComment: boolean;
}

export interface RefusalEvent {
  type: 'refusal';
  status: number;
  code?: string;
}

/** A call for a person. Its `conversationId` is the one that opens the conversation for staff. */
export interface CallEvent {
  type: 'call';
  /** Absent if the customer called. */
  agentId?: string;
}

export type Happening = (CallEvent | TurnEvent | ToolEvent | ServerRatingEvent | RefusalEvent) &
  Omit<Circumstances, 'at'>;

export type ServerEvent = Happening & Circumstances;

interface Listeners {
  log?: boolean;
  onEvent?(event: ServerEvent): unknown;
  onError(error: unknown): void;
}

/** Gives the function through which the server tells its host what has happened. */
export function reporterFor({ log, onEvent, onError }: Listeners): (happening: Happening) => void {
  return (happening) => {
    const event = { at: new Date().toISOString(), ...happening };
    if (log && event.type === 'turn') console.log(JSON.stringify(event));
    if (onEvent) Promise.resolve(event).then(onEvent).catch(onError);
  };
}
