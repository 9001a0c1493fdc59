import type { Message } from '../../../core/index.js';
import { asksForApproval, branchLength, isOwn } from '../../../elements/index.js';
import type { ConversationStore } from '../../../store/index.js';

/** What has been read: the messages before `depth`, and those from there on that are among `ids`. */
interface ReadMark {
  depth: number;
  ids: string[];
}

const isFinished = ({ status }: Message): boolean => status !== 'streaming';

/** The messages that a conversation got while nobody looked. The mark lasts as long as the tab, from page to page. */
export class Unread {
  readonly store: ConversationStore;
  readonly #key: string;
  readonly #onChange: () => void;
  #isReady = false;
  /** Absent until the history has loaded, which is not news. */
  #mark?: ReadMark;
  #subscriptions: (() => void)[] = [];

  constructor(store: ConversationStore, key: string, onChange: () => void) {
    this.store = store;
    this.#key = `agent-roundtable-read:${key}`;
    this.#onChange = onChange;
    void store.ready.then(() => {
      this.#mark = withSession((session) => JSON.parse(session.getItem(this.#key) ?? 'null') as ReadMark | undefined);
      this.#isReady = true;
      onChange();
    });
  }

  /** The unread messages, oldest first. While the chat `isShown` there are none. Follows them until `release`. */
  update(isShown: boolean): Message[] {
    const { store } = this;
    const messages = store.$messages.get();
    this.release();
    this.#subscriptions = [store.$messages.listen(this.#onChange), store.$save.listen(this.#onChange)];
    // A storage that is out of reach may still hold a history.
    if (!this.#isReady || (!messages.length && store.$save.get() === 'unsaved')) return [];

    const mark = this.#mark;
    if (isShown || !mark || mark.depth > branchLength(messages)) {
      this.#markAll();
      return [];
    }
    return from(mark.depth, messages).filter(
      (message) =>
        !message.deleted &&
        !isOwn(message, store) &&
        !mark.ids.includes(message.id) &&
        (isFinished(message) || this.#awaitsPerson(message)),
    );
  }

  release(): void {
    for (const unlisten of this.#subscriptions.splice(0)) unlisten();
  }

  /** A reply that asks for an approval would never finish behind a closed window. */
  #awaitsPerson({ id }: Message): boolean {
    const $parts = this.store.liveParts(id);
    const asks = asksForApproval($parts.get());
    this.#subscriptions.push($parts.listen((parts) => asksForApproval(parts) !== asks && this.#onChange()));
    return asks;
  }

  #markAll(): void {
    const messages = this.store.$messages.get();
    const depth = messages.find((message) => !isFinished(message))?.depth ?? branchLength(messages);
    const ids = from(depth, messages).flatMap((message) => (isFinished(message) ? message.id : []));
    this.#mark = { depth, ids };
    withSession((session) => session.setItem(this.#key, JSON.stringify(this.#mark)));
  }
}

function from(depth: number, messages: readonly Message[]): readonly Message[] {
  return messages.slice(Math.max(0, depth - (messages[0]?.depth ?? 0)));
}

/** A sandboxed frame has no session storage, and there the mark lasts as long as the page. */
function withSession<Result>(use: (session: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
