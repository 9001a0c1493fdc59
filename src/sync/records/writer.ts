import { apply, traitsOf, type State, type WriteResult } from '../../core/index.js';
import { createId, type Conversation, type Ledger, type Pending } from '../../store/index.js';
import { replay } from './pending.js';

/** Writes changes that lead from the confirmed state to `state`, and confirms them if they are stored. */
type Offer = (entries: readonly Pending[], state: State) => Promise<WriteResult>;

/** Offers the pending changes to a storage, and sorts out those that it refuses. */
export class Writer {
  readonly #conversation: Conversation;
  readonly #ledger: Ledger;
  /** Whether refused words are dropped like any other change. */
  readonly #isStrict: boolean;
  readonly #offer: Offer;
  readonly #onKept: () => void;
  /** How many changes the last refused offer of all of them had. */
  #refusedCount = 0;

  constructor(conversation: Conversation, isStrict: boolean, offer: Offer, onKept: () => void) {
    this.#conversation = conversation;
    this.#ledger = conversation.ledger;
    this.#isStrict = isStrict;
    this.#offer = offer;
    this.#onKept = onKept;
  }

  /** Tells whether that is all for now; if not, the storage has moved on and has to be read first. */
  async write(): Promise<boolean> {
    const ledger = this.#ledger;
    const oldest = this.#backlogToProbe();
    if (oldest) {
      const { state, ...effects } = apply(ledger.confirmed, oldest.change, ledger.hooks.modeNamed);
      const waiting = [...ledger.pending];
      const answer = await this.#offer([Object.assign(oldest, { effects })], state);
      if (answer === 'conflict') return false;
      if (answer !== 'stored') return this.#writeOneByOne(waiting, answer.refused);
    }

    const entries = [...ledger.pending];
    const result = await this.#offer(entries, ledger.shown);
    if (typeof result === 'string') return result === 'stored';
    this.#refusedCount = entries.length;
    if (entries.length === 1) this.#refuse(entries[0] as Pending, result.refused);
    else return this.#writeOneByOne(entries, result.refused);
    return true;
  }

  /**
   * The oldest of the refused changes, if it is to be tried before the rest. A storage that keeps refusing gets them all
   * only when their number has doubled, so that the work stays linear.
   */
  #backlogToProbe(): Pending | undefined {
    const { pending } = this.#ledger;
    const mayPassNow = pending.some(({ refused, change }) => !refused && traitsOf(change).erases);
    return pending[0]?.refused && !mayPassNow && pending.length < 2 * this.#refusedCount ? pending[0] : undefined;
  }

  /** Finds out which changes of a refused write are to blame, so that the others are not rolled back with them. */
  async #writeOneByOne(entries: readonly Pending[], reason: string): Promise<boolean> {
    const ledger = this.#ledger;
    for (const entry of entries.filter(({ refused }) => !refused)) {
      if (!ledger.pending.includes(entry)) continue;
      const place = ledger.pending.indexOf(entry);
      const { state, ...effects } = apply(ledger.confirmed, entry.change, ledger.hooks.modeNamed);
      // What builds on refused words shares their fate.
      const followsRefused = place > 0 && !this.#isStrict;
      if (followsRefused && (this.#keepsWords(entry) || state === ledger.confirmed)) {
        this.#keep(entry, reason);
        continue;
      }
      const alone = { ...entry, effects, settle: undefined };
      const result = await this.#offer([followsRefused ? alone : Object.assign(entry, { effects })], state);
      if (result === 'conflict') return false;
      if (result !== 'stored') this.#refuse(entry, result.refused);
      else if (followsRefused) this.#keepOnTop(entry, effects.cleared);
    }
    return true;
  }

  /** A change was stored beneath refused ones. On screen it came after them, and that has to stay so. */
  #keepOnTop(entry: Pending, hasCleared: boolean): void {
    const ledger = this.#ledger;
    const upToHere = ledger.pending.slice(0, ledger.pending.indexOf(entry) + 1);
    if (hasCleared) ledger.drop(upToHere.filter(({ change }) => change.type !== 'seed'));
    else Object.assign(entry, { refused: true, change: { ...entry.change, id: createId() } });
    replay(this.#ledger);
    ledger.settle([entry]);
  }

  #keepsWords({ change }: Pending): boolean {
    return !this.#isStrict && traitsOf(change).keptWhenRefused;
  }

  #keep(entry: Pending, reason: string): void {
    entry.refused = true;
    this.#conversation.notify({ kind: 'unsaved', detail: reason });
    this.#onKept();
    this.#ledger.settle([entry]);
  }

  #refuse(entry: Pending, reason: string): void {
    if (this.#keepsWords(entry)) return this.#keep(entry, reason);
    this.#ledger.drop([entry]);
    replay(this.#ledger);
    this.#conversation.notify({ kind: 'refused', detail: reason });
    entry.settle?.(reason);
  }
}
