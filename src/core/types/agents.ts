import type { AgentProfile } from '../agent-fields.js';
import type { Instructions } from './origins.js';

export interface Agent extends AgentProfile {
  id: string;
  /** Whether it speaks next. */
  enabled: boolean;
  muted: boolean;
  displayOrder: number;
  /** ISO 8601. */
  addedAt: string;
  /** Its place in the built-in palette, used where there is no `color`. Reordering does not change it. */
  tint: number;
  /** The head's `joins` when it joined. Whispers from before that were to another agent with its id. */
  joined?: number;
}

export type AgentInput = Partial<Agent> & { name: string };

/** An agent as the page's author or the server's config gives it. */
export type AuthorsAgent = Omit<AgentInput, 'instructions'> & { instructions?: Instructions };

export type IdentifiedAgent = AgentInput & { id: string };

/** An agent's place in the rotation. It outlives the agent. */
export type Seat = Pick<Agent, 'id' | 'displayOrder' | 'addedAt'>;
