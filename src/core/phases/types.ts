/** A procedure is the phases that a mode goes through for one request. Its messages hold all that is needed to resume it. */
import type { Json } from '../types/json.js';
import type { Usage } from '../types/usage.js';

export interface Procedure {
  /** The mode that plans it, which for `store.decide` need not be the conversation's. */
  mode: string;
  /** As they were when it began. */
  settings: Readonly<Record<string, Json>>;
  /** The depth of its first message, which tells it from other procedures on its branch. */
  start: number;
}

/** What a plan asks of its speakers. */
export interface PhasePlan {
  /** The mode's own word for the phase, by which it finds the replies again. */
  name?: string;
  /** Stands above the replies in the thread. It may hold `{count}`, their number. */
  heading?: string;
  /** The replies are folded away under the heading. */
  folded?: boolean;
  /** What the speakers are asked to do. */
  task?: string;
  /** A JSON schema for their replies. */
  output?: Json;
  /**
   * `others`, the default: the thread as ever. `nobody`: nothing that another agent has said in this request.
   * `anonymous`: the thread without names, and the last phase's replies as "Answer A" and so on, in an order of its own.
   */
  sees?: 'others' | 'nobody' | 'anonymous';
  /** With `anonymous`, a speaker is not shown its own answer. */
  hidesOwn?: boolean;
  /** The speakers follow each other, and do not answer at once. */
  inOrder?: boolean;
  /** A reply that fails is an abstention, and does not halt the request. */
  mayAbstain?: boolean;
  /** By agent id: what it stands for. It is told so, and the thread shows it beside its name. */
  sides?: Readonly<Record<string, string>>;
  /** `planTurn` is called again once these speakers have finished. */
  continues?: boolean;
}

/** The phase in which a reply was asked for. */
export interface Phase extends PhasePlan {
  /** Its place in the procedure, from 0. */
  index: number;
  /** With `mayAbstain`: everyone who was asked. */
  askedIds?: readonly string[];
  /** Those of its speakers that had yet to start: they follow in order, or a cap held them back. */
  restIds?: readonly string[];
  /** With `anonymous`: the agents behind the answers, in the order in which this speaker was shown them. */
  answers?: readonly { agentId: string; name: string }[];
  /** What earlier attempts at this reply cost. */
  spent?: Usage;
}

/** What a procedure ends in. It is stored as a data part, in a message of its own. */
export interface PlanResult {
  name: string;
  data: Json;
  /** What agents and exports get. */
  text: string;
  /** Stands where a reply has its author's name. */
  heading: string;
}
