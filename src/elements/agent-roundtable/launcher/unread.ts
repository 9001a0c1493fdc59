import type { Message } from '../../../core/types.js';
import type { ConversationStore } from '../../../store/types.js';

/** What has been read: the messages before `depth`, and those from there on that are among `ids`. */
interface ReadMark {
  depth: number;
  ids: string[];
}

const isFinished = ({ status }: Message): boolean => status !== 'streaming';
/** Where people share a conversation, what is written while this one's chat is closed is someone else's. */
const isFromOthers = ({ role, personId, deleted }: Message): boolean => !deleted && (role === 'agent' || !!personId);

/** The messages that a conversation got while nobody looked. The mark lasts as long as the tab, from page to page. */
export class Unread {
  readonly store: ConversationStore;
  readonly #key: string;
  /** Absent until the history has loaded, which is not news. */
  #mark?: ReadMark;

  constructor(store: ConversationStore, key: string, onChange: () => void) {
    this.store = store;
    this.#key = `agent-roundtable-read:${key}`;
    void store.ready.then(() => {
      this.#mark = withSession((session) => JSON.parse(session.getItem(this.#key) ?? 'null') as ReadMark | undefined);
      if (!this.#mark) this.#markAll();
      onChange();
    });
  }

  /** The unread messages, oldest first. While the chat `isShown` there are none. */
  update(isShown: boolean): Message[] {
    const messages = this.store.$messages.get();
    const mark = this.#mark;
    if (!mark) return [];
    const wasCleared = mark.depth > (messages.at(-1)?.depth ?? -1) + 1;
    if (isShown || wasCleared) {
      this.#markAll();
      return [];
    }
    return from(mark.depth, messages).filter(
      (message) => isFromOthers(message) && isFinished(message) && !mark.ids.includes(message.id),
    );
  }

  #markAll(): void {
    const messages = this.store.$messages.get();
    const depth = messages.find((message) => !isFinished(message))?.depth ?? (messages.at(-1)?.depth ?? -1) + 1;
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
