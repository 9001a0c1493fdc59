import { apply } from '../../core/apply.js';
import type { Change, IdentifiedAgent } from '../../core/changes.js';
import { insistingOn, sharingRules } from '../../core/rules/sharing.js';
import type { State } from '../../core/state.js';
import type { ConversationStorage, WriteResult } from '../../core/storage.js';
import type { AgentUpdateEvent } from '../../core/types.js';
import type { Conversation } from '../conversation.js';
import { contained, describeError } from '../faults.js';
import { createId } from '../ids.js';
import type { Ledger, Pending } from '../ledger.js';
import { commitOf } from './commit.js';
import { readStored } from './read-stored.js';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 10_000;
const MAX_CONFLICTS = 50;
const REMEMBERED_EVENTS = 4000;

/** These carry words, or are steps of a turn that does. A refusal leaves them on screen. */
const KEPT_WHEN_REFUSED: readonly Change['type'][] = [
  ...(['seed', 'open', 'send', 'send-waiting', 'next-turn', 'retry', 'stop', 'edit', 'regenerate'] as const),
  ...(['start', 'speaker', 'progress', 'finish', 'spend', 'backend-state', 'end-job', 'abandon', 'pulse'] as const),
  ...(['approve', 'approval-used', 'start-run', 'pause-run', 'end-run'] as const),
];

const TURN_REMAINS: readonly Change['type'][] = [
  'progress',
  'finish',
  'spend',
  'backend-state',
  'end-job',
  'pulse',
  'stop',
  'abandon',
];

const BRANCHING: readonly Change['type'][] = ['edit', 'regenerate', 'show-version'];

/** Keeps a ledger and a storage in step: writes, catches up with others, rolls back and retries. */
export class StorageSync {
  /** Called after each write of ours. */
  onStored?: () => void;

  readonly #conversation: Conversation;
  readonly #ledger: Ledger;
  readonly #storage: ConversationStorage;
  /** Whether a change waits for a failing storage, instead of going on without it. */
  readonly #isStrict: boolean;
  readonly #announced = new Set<string>();
  #failures = 0;
  #retryTimer?: ReturnType<typeof setTimeout>;
  #isStale = true;
  #hasRead = false;

  constructor(conversation: Conversation, storage: ConversationStorage, isStrict: boolean) {
    this.#storage = storage;
    this.#conversation = conversation;
    this.#ledger = conversation.ledger;
    this.#isStrict = isStrict;
    this.#ledger.flush = () => this.#flush();
    this.#ledger.hooks.onEvent = (event) => this.announceOnce(event);
    conversation.watchers.add(() => this.#showSaveState());
  }

  /** Someone else has written. */
  catchUp(): void {
    this.#isStale = true;
    this.tryNow();
  }

  /** Cuts a wait between attempts short. */
  tryNow(): void {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = undefined;
    this.#ledger.requestFlush();
  }

  /** Our own write may come back as someone else's, if its answer was lost. */
  announceOnce(event: AgentUpdateEvent): void {
    const key = `${event.turnId} ${event.status}`;
    if (this.#announced.has(key)) return;
    this.#announced.add(key);
    if (this.#announced.size > REMEMBERED_EVENTS) this.#announced.delete(this.#announced.values().next().value ?? '');
    this.#conversation.announce(event);
  }

  async #flush(): Promise<void> {
    const ledger = this.#ledger;
    this.#dropSupersededProgress();
    // The end of a turn always gets an attempt, since a listener may close the page on hearing of it.
    const isUrgent = !this.#isStrict && ledger.pending.some(({ settle, change }) => settle && change.type === 'finish');
    let attempted = [...ledger.pending];
    if (this.#retryTimer === undefined || isUrgent) {
      try {
        for (let conflicts = 0; ; conflicts++) {
          if (this.#isStale) await this.#read();
          attempted = [...ledger.pending];
          if (await this.#write()) break;
          if (conflicts >= MAX_CONFLICTS) throw new Error('The storage keeps answering that it has a newer revision.');
        }
        this.#recover();
        return this.#showSaveState();
      } catch (error) {
        this.#fail(error);
      }
    }
    if (this.#isStrict) return ledger.hooks.onShow();
    ledger.isLoaded = true;
    ledger.hooks.onShow();
    ledger.settle(attempted);
  }

  async #read(): Promise<void> {
    const ledger = this.#ledger;
    const known = ledger.confirmed;
    this.#isStale = false;
    const { state, writes } = await readStored(this.#storage, ledger.id, known, ledger.hooks.modeNamed);
    const isFirst = !this.#hasRead;
    this.#hasRead = ledger.isLoaded = true;
    if (state === known) return ledger.hooks.onShow();

    const storedIds = new Set(state.head.changeIds);
    const stored = ledger.pending.filter(({ change }) => storedIds.has(change.id));
    ledger.confirmed = state;
    ledger.drop(stored);
    this.#protectWhatHasHappened(state);
    this.#replay();
    if (!isFirst) for (const { events = [] } of writes) events.forEach((event) => this.announceOnce(event));
    ledger.settle(stored);
  }

  /** Applies the pending changes again, on top of whatever is confirmed now. */
  #replay(): void {
    const ledger = this.#ledger;
    // A claim that has not led to a request yet named its speakers from an outdated state, so it is made afresh.
    const outdated = ledger.pending.filter(({ change, settle }) => change.type === 'start' && settle);
    ledger.drop(outdated);
    ledger.shown = ledger.confirmed;
    const overtaken: Pending[] = [];
    for (const entry of ledger.pending) {
      if (entry.change.type === 'start') entry.rules ??= insistingOn(entry.effects.written);
      const { state, ...effects } = apply(ledger.shown, entry.change, ledger.hooks, entry.rules);
      if (state === ledger.shown && entry.settle && BRANCHING.includes(entry.change.type)) overtaken.push(entry);
      ledger.shown = state;
      entry.effects = effects;
    }
    ledger.drop(overtaken);
    ledger.hooks.onShow();
    for (const { settle } of outdated) settle?.();
    for (const { settle } of overtaken) settle?.('The conversation moved on before that could be done. Try again.');
  }

  /** Puts a change in front of the pending ones where they would otherwise be lost on the stored state. */
  #protectWhatHasHappened({ head }: State): void {
    const { pending } = this.#ledger;
    const { owner, settings } = this.#conversation;
    const stamp = { id: createId(), at: new Date().toISOString(), owner };
    const prepend = (change: Change, rules?: Pending['rules']): unknown =>
      pending.unshift({ change, rules, effects: { written: [], events: [], cleared: false } });
    // Turns that ran while the storage was out of reach have been paid for and read.
    const hasRunTurns = pending.some(({ change, settle }) => change.type === 'start' && !settle);
    if (hasRunTurns && head.job && head.job.owner !== owner)
      prepend({ ...stamp, type: 'abandon', ownerId: head.job.owner }, sharingRules);
    // The conversation was deleted elsewhere, and its agents with it.
    if (head.revision === 0)
      prepend({ ...stamp, type: 'seed', agents: settings.agents as IdentifiedAgent[], mode: settings.mode });
  }

  /** Tells whether that is all for now; if not, the storage has moved on and has to be read first. */
  async #write(): Promise<boolean> {
    const ledger = this.#ledger;
    const [entries, state] = [[...ledger.pending], ledger.shown];
    if (entries.every(({ refused }) => refused)) return true;
    // A visit alone writes nothing: neither the agents of an untouched page, nor changes that changed nothing.
    if (state === ledger.confirmed) ledger.confirm(entries, state);
    if (state === ledger.confirmed || (state.head.length === 0 && this.#hasNothingToStore())) return true;

    const result = await this.#offer(entries, state);
    if (typeof result === 'string') return result === 'stored';
    if (entries.length === 1) this.#refuse(entries[0] as Pending, result.refused);
    else return this.#writeOneByOne(entries, result.refused);
    return true;
  }

  /** Also lets go of what is left of a turn whose conversation was deleted, which would otherwise bring it back. */
  #hasNothingToStore(): boolean {
    const ledger = this.#ledger;
    const rest = ledger.pending.filter(({ change }) => change.type !== 'seed');
    if (ledger.confirmed.head.revision > 0 || rest.some(({ change }) => !TURN_REMAINS.includes(change.type)))
      return false;
    ledger.drop(rest);
    if (rest.length > 0) this.#replay();
    ledger.settle(rest);
    return true;
  }

  async #offer(entries: readonly Pending[], state: State): Promise<WriteResult> {
    const ledger = this.#ledger;
    const commit = commitOf(ledger.confirmed.head, entries, state);
    const result = await this.#storage.write(ledger.id, commit);
    if (result === 'conflict') this.#isStale = true;
    if (result !== 'stored') return result;
    if (this.#storage.runsTurns) {
      // The storage applied the changes in its own way, so our records say nothing of what it holds.
      ledger.drop(entries);
      await this.#read();
      this.#replay();
      ledger.settle(entries);
    } else {
      ledger.confirm(entries, { head: commit.head, thread: state.thread });
      this.onStored?.();
    }
    return result;
  }

  /** Finds out which changes of a refused write are to blame, so that the others are not rolled back with them. */
  async #writeOneByOne(entries: readonly Pending[], reason: string): Promise<boolean> {
    const ledger = this.#ledger;
    for (const entry of entries.filter(({ refused }) => !refused)) {
      if (!ledger.pending.includes(entry)) continue;
      const place = ledger.pending.indexOf(entry);
      const { state, ...effects } = apply(ledger.confirmed, entry.change, ledger.hooks, entry.rules);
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
    this.#replay();
    ledger.settle([entry]);
  }

  #keepsWords({ change }: Pending): boolean {
    return !this.#isStrict && KEPT_WHEN_REFUSED.includes(change.type);
  }

  #keep(entry: Pending, reason: string): void {
    entry.refused = true;
    this.#conversation.notify({ kind: 'unsaved', detail: reason });
    this.#showSaveState();
    this.#ledger.settle([entry]);
  }

  #refuse(entry: Pending, reason: string): void {
    if (this.#keepsWords(entry)) return this.#keep(entry, reason);
    this.#ledger.drop([entry]);
    this.#replay();
    this.#conversation.notify({ kind: 'refused', detail: reason });
    entry.settle?.(reason);
  }

  /** While the storage fails, a long reply would otherwise pile up a copy of itself every second. */
  #dropSupersededProgress(): void {
    const reported = new Set<string>();
    const superseded = this.#ledger.pending.toReversed().filter(({ change }) => {
      if (change.type !== 'progress' && change.type !== 'finish' && change.type !== 'pulse') return false;
      const key = change.type === 'pulse' ? '' : change.turnId;
      const isOld = reported.has(key) && change.type !== 'finish';
      reported.add(key);
      return isOld;
    });
    this.#ledger.drop(superseded);
    this.#ledger.settle(superseded);
  }

  #fail(error: unknown): void {
    // A write may have gone through although its answer did not.
    this.#isStale = true;
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++) * (0.75 + Math.random() / 4);
    clearTimeout(this.#retryTimer);
    if (!this.#conversation.lifetime.signal.aborted) this.#retryTimer = setTimeout(() => this.tryNow(), wait);
    const detail = `${this.#isStrict ? '' : 'History is not being saved. '}${describeError(error)}`;
    if (this.#failures === 1) this.#conversation.notify({ kind: 'unsaved', detail });
  }

  #recover(): void {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = undefined;
    this.#failures = 0;
    if (!this.#ledger.pending.some(({ refused }) => refused)) this.#conversation.dismiss('unsaved');
  }

  #showSaveState(): void {
    const { $save, $unsavedIds } = this.#conversation;
    const { pending } = this.#ledger;
    const refused = pending.filter((entry) => entry.refused);
    const ids = [...new Set(refused.flatMap(({ effects }) => effects.written.map(({ id }) => id)))];
    const isSaving = pending.some(({ change: { type } }) => type !== 'progress' && type !== 'pulse' && type !== 'seed');
    contained(() => {
      if (ids.join() !== $unsavedIds.get().join()) $unsavedIds.set(ids);
      $save.set(this.#failures > 0 || refused.length > 0 ? 'unsaved' : isSaving ? 'saving' : 'saved');
    });
  }
}
