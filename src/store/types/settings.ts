import type { Adapter, AuthorsAgent, ConversationStorage, FilePart, MessageInput, Rights } from '../../core/index.js';
import type { DeclaredSettings } from '../settings.js';

export type RequestHeaders = Record<string, string> | (() => Record<string, string> | Promise<Record<string, string>>);

/** What the page's author decides, and may change at any time through `configure`. */
export interface Settings extends DeclaredSettings {
  /** Only what differs from the last list takes effect, so the person's own changes survive. */
  agents?: readonly AuthorsAgent[];
  /** Takes effect when it differs from the last one given. */
  mode?: string;
  adapter?: Adapter;
  /** Serve the agents that set `backend`. */
  adapters?: Readonly<Record<string, Adapter>>;
  userName?: string;
  /** Whom the composer's text is whispered to. It is kept with the draft, so that a reload cannot make that public. */
  draftTo?: readonly string[];
  /** The files that are attached in the composer. They are kept with the draft. */
  draftFiles?: readonly FilePart[];
  /** For a conversation on the server: sent with each request to it. A function is called each time. */
  headers?: RequestHeaders;
  /** The interface offers no change to the roster or the mode, and no import. The page's own script can still make them. */
  locked?: boolean;
  /** Set by a store on the server: what this person may do. */
  rights?: Rights;
  /** Set by a store on the server: whether there are people who can be called. */
  hasStaff?: boolean;
  /** Set by a store on the server: the `personId` of this person's messages, or `null` until the server has said it. */
  personId?: string | null;
}

export interface StoreOptions extends Settings {
  /** The conversation's id in its storage. */
  id?: string;
  /** History for a conversation that is not stored yet. */
  messages?: readonly MessageInput[];
  storage?: ConversationStorage | Promise<ConversationStorage>;
  /** Runs and announces nothing that is not stored: while the storage fails, the conversation waits. */
  requireStorage?: boolean;
}
