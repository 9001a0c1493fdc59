import type { Asker, Failure, Json, Message, SourcePart, Tool } from '../../core/index.js';
import type { Settings } from '../types/index.js';
import type { TurnContext } from './turn-context.js';

/** Text that a model is given as data, at the end of its prompt. */
export interface Quote {
  /** What it is, in a few words. */
  title: string;
  data: Json;
  /** Lists it under the reply, with a number that the model can cite. Quotes of one source share their number. */
  source?: Omit<SourcePart, 'type'>;
}

export interface SuppliedTool extends Tool {
  /** Puts near misses in the arguments right, before they are checked. */
  tidy?(input: Json): Json;
  /** Set on the tool that hands the conversation over, which ends the turn. */
  transferOf?(input: Json): { agentId: string; name: string } | undefined;
}

/** What a supplier knows of the turn that is about to begin. */
export interface SupplyRequest extends Omit<TurnContext, 'save' | 'isOver'> {
  settings: Settings;
  person: Asker;
  context?: Json;
  /** The messages before the turn, oldest first. The agent may not see all of them: ask `isVisible`. */
  thread: readonly Message[];
  /** Whether the agent may use the tool, or the server of tools, with this name. */
  mayUse(name: string): boolean;
  /** Tells everyone in the conversation what this turn has to do without. */
  notify(failure: Failure): void;
}

export interface Supply {
  /** Only those that the agent may use. Of two with one name, the earlier supplier's counts. */
  tools?: readonly SuppliedTool[];
  quotes?: readonly Quote[];
}

/** Is asked at the start of each turn. If it throws, the turn fails, and Retry asks again. */
export type Supplier = (request: SupplyRequest) => Supply | undefined | Promise<Supply | undefined>;
