import { atom } from 'nanostores';
import {
  ALL_RIGHTS,
  check,
  throwIfRefused,
  traitsOf,
  type Actor,
  type Adapter,
  type Agent,
  type AgentUpdateEvent,
  type ChatModeHandler,
  type Edit,
  type Failure,
  type Head,
  type Stamp,
  type State,
  type Surroundings,
} from '../core/index.js';
import { ActionOrder } from './action-order.js';
import { readContext } from './context.js';
import { contained, describeError } from './faults.js';
import { createId } from './ids.js';
import { Ledger } from './ledger.js';
import { LiveReplies } from './live-replies.js';
import { $chatModes, guardedModes } from './modes.js';
import type { Notice, SaveState, Settings } from './types.js';

/** What the parts of one store share. */
export class Conversation {
  readonly ledger: Ledger;
  readonly live = new LiveReplies(() => this.state);
  readonly $settings = atom<Settings>({});
  readonly $notices = atom<readonly Notice[]>([]);
  readonly $draft = atom('');
  readonly $save = atom<SaveState>('off');
  readonly $unsavedIds = atom<readonly string[]>([]);
  /** Called, in the order of their adding, whenever the shown state may have changed. */
  readonly watchers = new Set<() => void>();
  /** Called before the watchers, so they see each state even if a page's listener changes it at once. */
  readonly waiters = new Set<() => void>();
  readonly listeners = new Set<(event: AgentUpdateEvent) => void>();
  readonly lifetime = new AbortController();
  readonly order = new ActionOrder();

  constructor(
    id: string,
    /** Names this store in the turns that it claims. */
    readonly owner = createId(),
  ) {
    this.ledger = new Ledger(id, {
      modeNamed: guardedModes((error) => this.reportFault(error)),
      onShow: () => [...this.waiters, ...this.watchers].forEach(contained),
      onEvent: (event) => this.announce(event),
    });
  }

  get state(): State {
    return this.ledger.shown;
  }

  get head(): Head {
    return this.ledger.shown.head;
  }

  get mode(): ChatModeHandler {
    return this.ledger.hooks.modeNamed(this.head.mode);
  }

  get settings(): Settings {
    return this.$settings.get();
  }

  /** The person who uses this store. */
  get actor(): Actor {
    const { personId, userName, rights = ALL_RIGHTS } = this.settings;
    return { ...rights, id: personId ?? undefined, name: userName || 'User' };
  }

  get surroundings(): Surroundings {
    const { agents, backendState } = this.head;
    const restrictions = agents.map((agent) =>
      this.adapterFor(agent)?.restrictions?.(backendState[this.threadKeyFor(agent)]),
    );
    return {
      restrictions: Object.assign({}, ...restrictions),
      locked: this.settings.locked,
      modes: $chatModes.get(),
      refusesFile: (file) => agents.map((agent) => this.adapterFor(agent)?.refusesFile?.(file)).find(Boolean),
      sharesThread: (agent) => !!this.adapterFor(agent)?.directsTurns,
    };
  }

  /** Why this actor may not make this change now, if so. By default that is the page's script, acting for the person. */
  check(edit: Edit, actor: Actor = { ...this.actor, isScript: true }): Failure | undefined {
    return check(this.state, edit, actor, this.surroundings);
  }

  /** Resolves when the storage has had its say: with the reason, if it refused. */
  dispatch(edit: Edit, stamp: Partial<Omit<Stamp, 'at' | 'owner'>> = {}): Promise<string | undefined> {
    if (this.lifetime.signal.aborted) return Promise.resolve('This conversation has been closed.');
    const { id = createId(), actor } = stamp;
    return this.ledger.dispatch({
      ...edit,
      id,
      at: new Date().toISOString(),
      owner: this.owner,
      ...(actor && { actor }),
      ...(actor && traitsOf(edit).startsTurns && this.#originOf(stamp)),
    });
  }

  /** Makes the person's change, throws if that is refused, and waits for the turns of `jobId`, which by default the change opens. */
  async request(edit: Edit, { id = createId(), jobId = id }: { id?: string; jobId?: string } = {}): Promise<void> {
    throwIfRefused(this.check(edit));
    const refusal = await this.dispatch(edit, { id, actor: this.actor });
    if (refusal) throw new Error(refusal);
    await this.untilDone(jobId);
  }

  /** Resolves with the first answer other than `undefined` that `test` gives, or without one when the store closes. */
  until<Answer>(test: (head: Head) => Answer | undefined): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      const check = (): void => {
        const answer = test(this.head);
        if (answer === undefined && !this.lifetime.signal.aborted) return;
        this.waiters.delete(check);
        resolve(answer);
      };
      this.waiters.add(check);
      check();
    });
  }

  /** Resolves once the request `id` has no turn left to take, and its turns have been announced. */
  async untilDone(id: string): Promise<void> {
    await this.until(({ job, waiting }) => {
      const isOpen = job?.id === id || waiting.some((message) => message.id === id && message.waitsFor !== 'person');
      return (this.ledger.isLoaded && !isOpen) || undefined;
    });
    await this.untilSettled();
  }

  async untilSettled(): Promise<void> {
    const last = this.ledger.pending.findLast(({ settle, change }) => settle && change.type !== 'seed');
    const settle = last?.settle;
    if (!settle) return;
    await new Promise<void>((resolve) => {
      last.settle = (refusal) => {
        settle(refusal);
        resolve();
      };
    });
  }

  adapterFor({ backend }: Pick<Agent, 'backend'>): Adapter | undefined {
    const { adapter, adapters = {} } = this.settings;
    if (!backend) return adapter;
    return Object.hasOwn(adapters, backend) ? adapters[backend] : undefined;
  }

  /** Names the backend's thread for an agent: its own, or everyone's where the backend directs the turns. */
  threadKeyFor(agent: Pick<Agent, 'id' | 'backend' | 'joined'>): string {
    // One that has taken a removed agent's id must not get that one's thread.
    const own = agent.joined ? `${agent.id}/${agent.joined}` : agent.id;
    return `${agent.backend ?? ''}/${this.adapterFor(agent)?.directsTurns ? '' : own}`;
  }

  announce(event: AgentUpdateEvent): void {
    for (const listener of [...this.listeners]) contained(() => listener(event));
  }

  notify(notice: Notice): void {
    const notices = this.$notices.get();
    if (notices.some(({ kind, detail }) => kind === notice.kind && detail === notice.detail)) return;
    contained(() => this.$notices.set([...notices.filter(({ kind }) => kind !== notice.kind), notice]));
  }

  dismiss(kind: Notice['kind']): void {
    const notices = this.$notices.get().filter((notice) => notice.kind !== kind);
    if (notices.length < this.$notices.get().length) contained(() => this.$notices.set(notices));
  }

  #originOf({ person, context }: Partial<Stamp>): Partial<Stamp> {
    context ??= readContext(this.settings, ({ error, problem }) => this.notify({ kind: 'fault', detail: error, problem }));
    return { ...(person && { person }), ...(context !== undefined && { context }) };
  }

  reportFault(error: unknown): void {
    console.error(error);
    this.notify({ kind: 'fault', detail: describeError(error) });
  }
}
