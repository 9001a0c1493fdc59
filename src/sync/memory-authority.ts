import { fileByDepth, type Levels, type Message } from '../core/index.js';
import { recordsOf, type Authority, type Conversation, type Ledger } from '../store/index.js';

/** Confirms every change, and keeps the messages of all branches for as long as the store lives. */
export class MemoryAuthority implements Authority {
  readonly runsTurns = false;

  readonly #levels: Levels = [];
  readonly #ledger: Ledger;

  constructor({ ledger }: Conversation) {
    this.#ledger = ledger;
  }

  async open(): Promise<void> {
    this.#ledger.release();
  }

  submit(): void {
    this.#ledger.queue.request(this.#confirm);
  }

  async readMessages(from: number, to: number): Promise<readonly Message[]> {
    return this.#levels.slice(from, to).flat();
  }

  close(): Promise<void> {
    return this.#ledger.queue.drained();
  }

  readonly #confirm = (): void => {
    const { pending, shown } = this.#ledger;
    const { messages, cleared } = recordsOf(pending);
    if (cleared) this.#levels.length = 0;
    fileByDepth(this.#levels, messages);
    this.#ledger.confirm(pending, shown);
  };
}
