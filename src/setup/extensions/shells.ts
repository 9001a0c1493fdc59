import type { Agent, ChangeType, Failure } from '../../core/index.js';
import type { ConversationStore } from '../../store/index.js';
import type { Panel } from './panel.js';

/** What the panel and the agent list both offer to an extension. */
export type Surface = Pick<Panel, 'store' | 't' | 'root' | 'attempt' | 'announce' | 'toggleMenu' | 'openDialog'>;

/** What an extension may ask of the `<agent-list>` that shows it. */
export interface Roster extends Surface {
  /** Why the person cannot make this kind of change in this list, if so. */
  refusalOf(type: ChangeType): Failure | undefined;
  /** Moves an agent, and tells a screen reader where to. */
  moveAgent(id: Agent['id'], index: number): void;
}

/** What an extension may ask of the `<agent-roundtable>` that it frames. */
export interface Frame {
  readonly host: HTMLElement & { readonly store: ConversationStore };
  requestUpdate(): void;
}
