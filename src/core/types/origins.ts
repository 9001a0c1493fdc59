import type { Json } from './json.js';

/** The person whose message is being answered. */
export interface Asker {
  /** On the server: the id that `authorize` gave, or a visitor's `personId`. */
  id?: string;
  name: string;
  /** On the server: the `data` that `authorize` gave. */
  data?: Json;
}

/** Instructions, or a function that gives them for each turn. */
export type Instructions = string | ((about: { person: Asker }) => string | Promise<string>);

export interface Origin {
  /** The id of the change that asked, which is that of its job, run or waiting message. */
  requestId: string;
  /** The `personId` of their messages. */
  personId?: string;
  person?: Asker;
  context?: Json;
}
