import type { ReadableAtom } from 'nanostores';
import type { ConversationStore } from '../../store/types.js';
import type { Thread } from './thread/thread.js';

/** What the pieces of a panel, loaded at first or later, may ask of it. */
export interface PanelContext {
  readonly store: ConversationStore;
  readonly root: ShadowRoot;
  readonly thread: Thread;
  /** Whether the person may not change the agents. */
  readonly locked: boolean;
  /** The atom's value. Called while the panel renders, it renders again when the atom changes. */
  read<Value>($atom: ReadableAtom<Value>): Value;
  requestUpdate(): void;
  /** Whether the page lets this image load without a click. */
  allowsImage(url: URL): boolean;
  /** Runs a store action, and shows a notice if it fails. Resolves to whether it worked. */
  attempt(action: () => unknown): Promise<boolean>;
}
