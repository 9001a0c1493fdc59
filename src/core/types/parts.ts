/** What a message is made of. */
import type { Problem } from '../problem.js';
import type { Json } from './json.js';

export interface TextPart {
  type: 'text' | 'reasoning';
  text: string;
  /** How long the agent reasoned. */
  seconds?: number;
  /** What the backend needs back with this part while the turn lasts, such as a signature. */
  echo?: Json;
}

/** A question that a person answers by filling in a form. An adapter gives only `schema`. */
export interface Form {
  id?: string;
  /** Who is asked. On the server, nobody else is sent the fields that follow `personName`. */
  personId?: string;
  personName?: string;
  message?: string;
  /** A JSON schema. */
  schema?: Json;
  /** What was wrong with the last answer. */
  fault?: string;
}

export interface ToolPart {
  type: 'tool';
  id: string;
  name: string;
  /**
   * `input`: arguments are arriving. `running`: they are whole. `approval`: the person has to answer.
   * The other three are final.
   */
  state: 'input' | 'running' | 'approval' | 'done' | 'failed' | 'denied';
  /** The arguments as far as they have arrived. */
  inputText?: string;
  input?: Json;
  output?: Json;
  error?: string;
  problem?: Problem;
  /** Whether other agents get the result. Taken from the page's tool when it runs. */
  shared?: boolean;
  /** Taken from the page's tool when the call begins. */
  label?: string;
  private?: boolean;
  /** Set on a call that has handed the conversation to this agent. */
  transfer?: { agentId: string; name: string };
  /** In the state `approval`, what has to be answered in place of yes or no. */
  form?: Form;
  /** The answer to a backend's form. */
  answer?: Json;
  /** How many requests of its turn came before the one that made it, if any did. */
  step?: number;
  /** What a running tool last said about itself. */
  progress?: string;
  /** Set when the backend, not the page, asks for approval. */
  approvalId?: string;
  /** The backend's words for what it asks. */
  question?: string;
  approved?: boolean;
  echo?: Json;
}

export interface SourcePart {
  type: 'source';
  url?: string;
  title?: string;
}

/** Bytes that are kept apart from their message. */
export interface StoredValue {
  id: string;
  bytes: number;
  /** That of its data URL. Without one, the bytes are a text in UTF-8. */
  mediaType?: string;
}

export interface StoredFile extends StoredValue {
  preview?: StoredValue;
  /** Set for a text file, so that a history can be fitted to its budget without reading it. */
  textSize?: { tokens: number; words: number };
}

export interface FilePart {
  type: 'file';
  name: string;
  mediaType: string;
  /** A `data:` URL for an attached image; any URL for a file that a backend sends. */
  url?: string;
  /** The content of a text file. */
  content?: string;
  /** What a text file that was not Unicode was read as. */
  encoding?: string;
  /** A small copy of an attached image, as a `data:` URL. The thread shows it, and no model gets it. */
  preview?: string;
  /** Takes the place of `url`, `content` and `preview` where the file is kept apart. `store.loadFile` brings them back. */
  stored?: StoredFile;
}

/** A part of an extension's own kind. One that no extension knows is kept, and not shown. */
export interface DataPart {
  type: 'data';
  name: string;
  data: Json;
  /** A later part of the same turn with this id replaces it. */
  id?: string;
  /** What the extension's `toText` gave when the part was made. Agents and exports get this. */
  text?: string;
}

export type Part = TextPart | ToolPart | SourcePart | FilePart | DataPart;
