import { failureOf, type Message, type StoredValue } from '../core/index.js';
import type { Authority, Conversation, OwnTurns } from '../store/index.js';
import { problems } from './problems.js';
import { Retry } from './retry.js';

export interface LateOptions {
  runsTurns: boolean;
  /** Whether changes wait while it is missing, instead of going on unconfirmed. */
  isRequired: boolean;
  load(): Promise<Authority>;
}

/** Stands for an authority whose code is on its way. Changes stay pending until it is here, however long that takes. */
export class LateAuthority implements Authority {
  readonly runsTurns: boolean;
  readonly command?: Authority['command'];

  readonly #conversation: Conversation;
  readonly #options: LateOptions;
  readonly #retry: Retry;
  #turns?: OwnTurns;
  #loaded?: Authority;
  #attempt?: Promise<void>;
  #hasFailed = false;

  constructor(conversation: Conversation, options: LateOptions) {
    this.runsTurns = options.runsTurns;
    this.#conversation = conversation;
    this.#options = options;
    // Whoever runs the turns has the backends.
    if (options.runsTurns)
      this.command = async (command) =>
        this.#loaded?.command?.(command) ?? Promise.reject(problems.error('link-not-loaded'));
    this.#retry = new Retry(() => void (this.#attempt = this.#load()), conversation.lifetime.signal);
  }

  open(turns?: OwnTurns): Promise<void> {
    this.#turns = turns;
    if (!this.runsTurns) this.#conversation.showSaveState('saved');
    return (this.#attempt = this.#load());
  }

  submit(): void {
    if (this.#loaded) this.#loaded.submit();
    else if (this.#hasFailed) this.#conversation.ledger.queue.request(this.#goOnWithout);
    else if (this.#conversation.ledger.pending.some(({ change }) => change.type !== 'seed'))
      this.#conversation.showSaveState('saving');
  }

  async readMessages(from: number, to: number): Promise<readonly Message[]> {
    return this.#loaded?.readMessages(from, to) ?? [];
  }

  readFile(value: StoredValue): Promise<string> | undefined {
    return this.#loaded?.readFile?.(value);
  }

  async close(): Promise<void> {
    await this.#attempt;
    await this.#loaded?.close();
  }

  async #load(): Promise<void> {
    try {
      this.#loaded = await this.#options.load();
    } catch (error) {
      return this.#fail(error);
    }
    this.#retry.succeeded();
    if (this.#hasFailed) this.#conversation.notices.dismiss('unsaved');
    await this.#loaded.open(this.#turns);
  }

  #fail(error: unknown): void {
    const failure = failureOf(error);
    // A page's own promise of a storage gives the same answer every time.
    const isCodeMissing = failure.problem?.code === 'code-not-loaded';
    const missing = problems.failure(this.runsTurns ? 'link-not-loaded' : 'storage-not-loaded');
    if (isCodeMissing) this.#retry.failed();
    if (!this.#hasFailed) this.#conversation.notices.report('unsaved', isCodeMissing ? missing : failure);
    this.#hasFailed = true;
    this.#conversation.showSaveState('unsaved');
    this.#goOnWithout();
  }

  readonly #goOnWithout = (): void => {
    const { ledger } = this.#conversation;
    if (!this.#loaded && !this.#options.isRequired) ledger.release(ledger.pending);
  };
}
