import { apply, errorOf, traitsOf, type Failure, type State, type WriteResult } from '../../core/index.js';
import { createId, type Conversation, type Ledger, type Pending } from '../../store/index.js';

/** Writes changes that lead from the confirmed state to `state`, and confirms them if they are stored. */
type Offer = (entries: readonly Pending[], state: State) => Promise<WriteResult>;

const reasonOf = ({ refused, problem }: Exclude<WriteResult, string>): Failure => ({ error: refused, problem });

/** Offers the pending changes to a storage, and sorts out those that it refuses. */
export class RefusalSorter {
  readonly #conversation: Conversation;
  readonly #ledger: Ledger;
  /** Whether refused words are rolled back like any other change. */
  readonly #isRequired: boolean;
  readonly #offer: Offer;
  readonly #kept = new WeakSet<Pending>();
  /** How many changes the last refused offer of all of them had. */
  #refusedCount = 0;

  constructor(conversation: Conversation, isRequired: boolean, offer: Offer) {
    this.#conversation = conversation;
    this.#ledger = conversation.ledger;
    this.#isRequired = isRequired;
    this.#offer = offer;
  }

  /** The changes that were refused, but stay on screen because they hold words. */
  get kept(): Pending[] {
    return this.#ledger.pending.filter((entry) => this.#kept.has(entry));
  }

  /** Tells whether that is all for now; if not, the storage has moved on and has to be read first. */
  async write(): Promise<boolean> {
    const ledger = this.#ledger;
    const oldest = this.#backlogToProbe();
    if (oldest) {
      const { pending } = ledger;
      const answer = await this.#offer([oldest], this.#alone(oldest).state);
      if (answer === 'conflict') return false;
      if (answer !== 'stored') return this.#writeOneByOne(pending, reasonOf(answer));
    }

    const { pending, shown } = ledger;
    const result = await this.#offer(pending, shown);
    if (typeof result === 'string') return result === 'stored';
    this.#refusedCount = pending.length;
    if (pending.length > 1) return this.#writeOneByOne(pending, reasonOf(result));
    for (const entry of pending) this.#refuse(entry, reasonOf(result));
    return true;
  }

  #alone({ change }: Pending): ReturnType<typeof apply> {
    return apply(this.#ledger.confirmed, change, this.#conversation.modeNamed);
  }

  /**
   * The oldest of the refused changes, if it is to be tried before the rest. A storage that keeps refusing gets them all
   * only when their number has doubled, so that the work stays linear.
   */
  #backlogToProbe(): Pending | undefined {
    const { pending } = this.#ledger;
    const [oldest] = pending;
    const mayPassNow = pending.some((entry) => !this.#kept.has(entry) && traitsOf(entry.change).erases);
    return oldest && this.#kept.has(oldest) && !mayPassNow && pending.length < 2 * this.#refusedCount
      ? oldest
      : undefined;
  }

  /** Finds out which changes of a refused write are to blame, so that the others are not rolled back with them. */
  async #writeOneByOne(entries: readonly Pending[], reason: Failure): Promise<boolean> {
    const ledger = this.#ledger;
    for (const entry of entries.filter((each) => !this.#kept.has(each))) {
      const place = ledger.pending.indexOf(entry);
      if (place < 0) continue;
      const { state, ...effects } = this.#alone(entry);
      // What builds on refused words shares their fate.
      const followsRefused = place > 0 && !this.#isRequired;
      if (followsRefused && (this.#keepsWords(entry) || state === ledger.confirmed)) {
        this.#keep(entry, reason);
        continue;
      }
      const result = await this.#offer([followsRefused ? { change: entry.change, effects } : entry], state);
      if (result === 'conflict') return false;
      if (result !== 'stored') this.#refuse(entry, reasonOf(result));
      else if (followsRefused) this.#keepOnTop(entry, effects.cleared);
    }
    return true;
  }

  /** A change was stored beneath refused ones. On screen it came after them, and that has to stay so. */
  #keepOnTop(entry: Pending, hasCleared: boolean): void {
    const ledger = this.#ledger;
    const upToHere = ledger.pending.slice(0, ledger.pending.indexOf(entry) + 1);
    if (!hasCleared) {
      this.#kept.add(entry);
      ledger.renew(entry, createId());
    }
    ledger.rebase(ledger.confirmed, hasCleared ? upToHere.filter(({ change }) => change.type !== 'seed') : []);
    ledger.release([entry]);
  }

  #keepsWords({ change }: Pending): boolean {
    return !this.#isRequired && traitsOf(change).keptWhenRefused;
  }

  #keep(entry: Pending, reason: Failure): void {
    this.#kept.add(entry);
    this.#conversation.notices.report('unsaved', reason);
    this.#ledger.release([entry]);
  }

  #refuse(entry: Pending, reason: Failure): void {
    if (this.#keepsWords(entry)) return this.#keep(entry, reason);
    const { change } = entry;
    // A rollback would have the store make these again at once, so the storage counts as failing.
    if (change.type === 'end-job' || change.type === 'end-run' || change.type === 'abandon') throw errorOf(reason);
    const instead =
      change.type === 'start'
        ? this.#conversation.stamp({ type: 'end-job', jobId: change.jobId, reason: 'error' })
        : undefined;
    this.#conversation.notices.report('refused', reason);
    this.#ledger.reject([entry], reason, instead);
  }
}
