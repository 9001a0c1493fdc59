import type { ReadableAtom } from 'nanostores';
import type { Translate } from '../../language/index.js';
import type { ConversationStore } from '../../store/index.js';
import type { Thread } from './thread/thread.js';

/** What the composer asks of the panel's on-demand tools, once they are loaded. */
export interface Extras {
  readonly hasFiles: boolean;
  /** Who answers, where the draft names them. */
  readonly hint?: string;
  /** Sends with the files and to the addressees that the person chose. */
  send(text: string): Promise<void>;
}

/** What the pieces of a panel, loaded at first or later, may ask of it. */
export interface PanelContext {
  readonly store: ConversationStore;
  readonly root: ShadowRoot;
  readonly thread: Thread;
  readonly t: Translate;
  /** Whether the person may not change the agents. */
  readonly locked: boolean;
  extras?: Extras;
  /** The atom's value. Called while the panel renders, it renders again when the atom changes. */
  read<Value>($atom: ReadableAtom<Value>): Value;
  requestUpdate(): void;
  /** The origins whose images the page lets load without a click. */
  imageOrigins(): string;
  /** Runs a store action, and shows a notice if it fails. Resolves to whether it worked. */
  attempt(action: () => unknown): Promise<boolean>;
}
