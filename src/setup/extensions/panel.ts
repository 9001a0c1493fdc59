import type { ReadableAtom } from 'nanostores';
import type {
  DataPart,
  Failure,
  FilePart,
  Message,
  SourcePart,
  TextPart,
  ToolPart,
  WaitingMessage,
} from '../../core/index.js';
import type { Translate } from '../../language/index.js';
import type { ConversationStore } from '../../store/index.js';

/** Text, a DOM node, a Lit template, or a list of these. `undefined` and `null` show nothing. */
export type Content = unknown;

/** `full` has every control, `simple` is for customers, and `transcript` is only for reading. */
export const VIEWS = ['full', 'simple', 'transcript'] as const;

export type PanelView = (typeof VIEWS)[number];

/** The places of a panel, each with what its views are about. */
export interface Places {
  /** Above the thread. */
  toolbar: object;
  /** In a thread without messages. */
  empty: object;
  /** After the last message. */
  threadEnd: object;
  /** Between the thread and the composer. */
  bar: object;
  /** In the composer, above its field. */
  tray: object;
  /** In the composer, before Send. */
  controls: object;
  /** In the line under the composer. */
  status: object;

  /** The words on a line above a message. They take the place of the round's number. */
  divider: { message: Message; previous?: Message };
  /** Beside the name above a message. */
  messageHeader: { message: Message };
  /** Under a message's parts. */
  messageFooter: { message: Message };
  /** In the row of icons under a finished reply. */
  messageTools: { message: Message };
  /** Above the text of a message that is not posted yet. */
  waiting: { message: WaitingMessage };

  /** `growing` is set while the part is still arriving. */
  reasoning: { part: TextPart; message: Message; growing: boolean };
  /** A data part for whose kind no extension names an element. */
  data: { part: DataPart; message: Message };
  tool: { part: ToolPart; message: Message };
  sources: { parts: readonly SourcePart[]; message: Message };
  /** Wherever files are listed. `control` adds something to each, such as a button that removes it. */
  files: { parts: readonly FilePart[]; control?(file: FilePart): Content };
}

export interface MenuItem {
  label: string;
  description?: string;
  /** Set on every item of a menu of choices. */
  checked?: boolean;
  /** Why the item cannot be used. */
  refusal?: string;
  choose(): void;
}

export interface DialogOptions {
  title: string;
  content: Content;
  confirmLabel: string;
  /** What was wrong with an earlier attempt, as it was thrown. */
  problem?: unknown;
  /**
   * Gets each field's trimmed text, and the whole form. If it throws, the dialog shows why and stays open with what was
   * typed. A dialog without it is only for reading.
   */
  confirm?(field: (name: string) => string, data: FormData): void;
}

/** What an extension may ask of the panel that shows it. One object lasts as long as its element. */
export interface Panel {
  /** The conversation on screen. A panel may be given another. */
  readonly store: ConversationStore;
  readonly view: PanelView;
  /** Gives an English text in the reader's language. */
  readonly t: Translate;
  /** The `<conversation-panel>`. */
  readonly host: HTMLElement & { readonly updateComplete: Promise<unknown> };
  readonly root: ShadowRoot;
  /** The composer's text field. That of a transcript is not on the page. */
  readonly composer: HTMLTextAreaElement;

  /** The atom's value. A view that is not about a message is drawn again when an atom that it read changes. */
  read<Value>($atom: ReadableAtom<Value>): Value;
  /** Draws those views again. */
  requestUpdate(): void;
  /** Draws the views about a message again, which otherwise happens only when it changes. Without `id`, all of them. */
  redrawMessage(id?: string): void;
  /** What all extensions show in a place. */
  show<Place extends keyof Places>(place: Place, subject: Places[Place]): Content;
  /** Runs an action, and shows a notice if it fails. Resolves to whether it worked. */
  attempt(action: () => unknown): Promise<boolean>;
  /** A failure in words for whoever reads this panel. What only the page's author can act on goes to the console. */
  explain(failure: Failure): string;
  /** Has a screen reader say a line. */
  announce(text: string): void;
  /** Opens a menu beside a button, or closes the one that is open there. */
  toggleMenu(button: HTMLButtonElement, label: string, items: readonly MenuItem[]): void;
  /** Opens a modal form, unless one is open. */
  openDialog(options: DialogOptions): HTMLDialogElement | undefined;
  /** Whether the page lets this image load without a click. */
  allowsImage(url: URL): boolean;

  /** Sending waits for `work`, such as reading a file, and fails if that does. */
  holdDraft(work: Promise<unknown>): void;
  /** Sends what the composer holds. */
  sendDraft(): Promise<void>;

  /** Goes to the end of the thread, and stays there as it grows. */
  follow(): void;
  /** Brings the loaded message at this `depth` into view, or the piece of it that `locate` finds in its row. */
  reveal(depth: number, locate?: (row: HTMLElement) => Element | Range): void;
  /** The element that shows a message. A long thread renders only those near the screen. */
  rowOf(messageId: string): HTMLElement | undefined;
  focusThread(): void;
}
