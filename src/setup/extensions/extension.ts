import type { Agent, ChatModeHandler, FilePart, Message } from '../../core/index.js';
import type { Strings } from '../../language/index.js';
import type { PartKind } from '../../store/index.js';
import type { Backend } from '../../adapters/index.js';
import type { Content, Panel, PanelView, Places } from './panel.js';
import type { Frame, Roster } from './shells.js';

/** An entry in a menu. `About` is what it gets besides the panel: the message, in a message's menu. */
export interface Action<About extends unknown[] = [], Shell = Panel> {
  label: string;
  description?: string;
  /** Why it cannot be used now. */
  refusal?: string;
  /** SVG path data, drawn as lines on a grid of 24. With it, a message action is also a button under each reply. */
  icon?: string;
  /** It goes to the end of the menu. */
  destructive?: boolean;
  /** If it throws or rejects, the person is told why. */
  run(shell: Shell, ...about: About): unknown;
}

/** A list, whose texts are translated for it, or a function that makes one whenever it is needed. */
export type ActionList<About extends unknown[] = [], Shell = Panel> =
  readonly Action<About, Shell>[] | ((shell: Shell, ...about: About) => readonly Action<About, Shell>[]);

/** A custom element, which gets `panel` and the subject's fields as properties, or a function that gives the content. */
export type View<Subject> = { element: string } | ((panel: Panel, subject: Subject) => Content);

export interface ReadOptions {
  /** Aborts when the person cancels. */
  signal: AbortSignal;
  /** From its first call on, the person sees that the file is being read, and how far, and can cancel. */
  onProgress(done: number, total?: number): void;
}

/** Turns a file that the person picked into an attachment. */
export interface AttachmentReader {
  accepts(file: File): boolean | Promise<boolean>;
  /** Text is attached under the file's name. If it throws, the person is told why the file was not attached. */
  read(file: File, options: ReadOptions): string | FilePart | Promise<string | FilePart>;
}

export interface Extension {
  /** One that is registered later under the same name takes its place. */
  name: string;
  /** The views of the panel that it has a part in. By default, all. */
  shownIn?: readonly PanelView[];
  /** Kinds of data part, by name. The element gets `data` and `message`. */
  parts?: Readonly<Record<string, PartKind & { element?: string }>>;
  /** Elements for fenced code, by language. One gets `code` once its fence is closed. */
  fences?: Readonly<Record<string, { element: string }>>;
  modes?: readonly ChatModeHandler[];
  /** What the `backend` attribute can name. */
  backends?: Readonly<Record<string, Backend>>;
  /** Entries in each message's menu. */
  messageActions?: ActionList<[message: Message]>;
  /** Entries in the composer's Add menu. */
  composerTools?: ActionList;
  /** Entries in the composer's menu for letting the agents go on, which only the full view has. */
  runActions?: ActionList;
  /** Entries in the menu under the composer, which only the full view has. */
  conversationActions?: ActionList;
  /** Entries in each agent's menu. */
  agentActions?: ActionList<[agent: Agent], Roster>;
  /** Shown after the agents in the list. */
  rosterControls?(roster: Roster): Content;
  /** Puts something around what an `<agent-roundtable>` shows. */
  frame?(frame: Frame, content: Content): Content;
  /** Later extensions are asked first. */
  fileReaders?: readonly AttachmentReader[];
  /** Translations of its English texts, by language tag. */
  strings?: Readonly<Record<string, Strings>>;
  views?: { readonly [Place in keyof Places]?: View<Places[Place]> };
  /** Keeps a message out of view, all but its divider. Its row gets a `beforematch` event when it is to be revealed. */
  hides?(panel: Panel, message: Message): boolean;
  /** CSS for the panel's shadow root. It is added when one of the views first shows, or one of the actions runs. */
  styles?: string | { cssText: string };
  /** Called for each panel on the page. `signal` aborts when the panel leaves it or changes its view, or the extension is unregistered. */
  connect?(panel: Panel, signal: AbortSignal): void;
}
