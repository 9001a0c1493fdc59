import type { Agent, Message } from '../../../core/index.js';
import type { Refusals } from '../../../store/index.js';

/** Everything that the look of a row depends on. A row is drawn again only when one of these changes. */
export interface RowState {
  message: Message;
  previous?: Message;
  /** Absent for the person, and for an agent that has been removed. */
  agent?: Agent;
  opensRound: boolean;
  /** Whether Retry would replace it. */
  unfinished: boolean;
  unsaved: boolean;
  /** These two decide which of its actions can be used. */
  busy: boolean;
  refusals: Refusals;
}
