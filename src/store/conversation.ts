import { atom, type ReadableAtom } from 'nanostores';
import {
  OWNERS_RIGHTS,
  check,
  coreProblems,
  isSameJson,
  isTakenOver,
  throwIfRefused,
  traitsOf,
  type Actor,
  type Adapter,
  type Agent,
  type Change,
  type ChatModeHandler,
  type Edit,
  type Failure,
  type FilePart,
  type Head,
  type Stamp,
  type State,
  type Surroundings,
} from '../core/index.js';
import { ActionOrder } from './action-order.js';
import { Announcer } from './announcer.js';
import type { Authority } from './authority.js';
import { Composer } from './composer.js';
import { contained } from './contained.js';
import { readContext } from './context.js';
import { createId } from './ids.js';
import { Ledger } from './ledger.js';
import { LiveReplies } from './live-replies.js';
import { $chatModes, guardedModes } from './modes.js';
import { Notices } from './notices.js';
import type { LinkState, SaveState, Settings } from './types/index.js';

/** The id of a change, and who makes it. */
type Signature = Partial<Omit<Stamp, 'at' | 'owner'>>;

/** What a process that runs many stores gives each. */
export interface Hosting {
  /** Names the store in the turns that it claims. */
  owner: string;
  /** Runs each of the tools that a turn calls, so that it can be traced. */
  aroundTool?(turnId: string, name: string, run: () => unknown): unknown;
}

/** What the parts of one store share. */
export class Conversation {
  readonly ledger: Ledger;
  readonly live = new LiveReplies(() => this.state);
  readonly $settings = atom<Settings>({});
  readonly notices = new Notices();
  readonly $link = atom<LinkState>('none');
  readonly $save = atom<SaveState>('off');
  readonly $uploads = atom<ReadonlyMap<FilePart, number>>(new Map());
  readonly $unsavedIds = atom<readonly string[]>([]);
  /** Called, in the order of their adding, whenever the shown state may have changed. */
  readonly watchers = new Set<() => void>();
  /** Called before the watchers, so they see each state even if a page's listener changes it at once. */
  readonly waiters = new Set<() => void>();
  readonly announcer = new Announcer();
  readonly lifetime = new AbortController();
  /** The atoms through which a page shows the conversation. */
  readonly views = new Set<ReadableAtom<unknown>>();
  readonly order = new ActionOrder();
  readonly composer = new Composer(this.$settings);
  readonly modeNamed = guardedModes((error, modeName) => this.reportModeFault(error, modeName));
  readonly authority: Authority;
  #saveState: SaveState = 'off';
  #isReplyAhead = false;

  constructor(
    readonly id: string,
    makeAuthority: (conversation: Conversation) => Authority,
    readonly hosting: Hosting = { owner: createId() },
  ) {
    this.ledger = new Ledger({
      modeNamed: this.modeNamed,
      readConfirmed: (from, to) => this.authority.readMessages(from, to),
      onSubmit: () => this.authority.submit(),
      onShow: () => this.refresh(),
      onEvent: (event) => this.announcer.announceOnce(event),
      onDone: (change) => this.composer.letGo(change.id),
    });
    // Who is next depends on whom the composer whispers to.
    this.$settings.listen(({ draftTo }, before) => draftTo === before?.draftTo || this.refresh());
    this.authority = makeAuthority(this);
  }

  get owner(): string {
    return this.hosting.owner;
  }

  isShown(): boolean {
    return [...this.views].some(({ lc }) => lc > 0);
  }

  /** Has everything that follows from the state or the settings look at them again. */
  refresh(): void {
    this.live.prune();
    this.notices.prune();
    [...this.waiters, ...this.watchers].forEach(contained);
  }

  /** Replaces the settings that are named. It checks nothing. */
  changeSettings(changed: Settings): void {
    const { draftTo: to, draftFiles: files, ...rest } = changed;
    contained(() => this.$settings.set({ ...this.settings, ...rest }));
    if ('draftTo' in changed || 'draftFiles' in changed)
      this.composer.edit({ ...('draftTo' in changed && { to }), ...('draftFiles' in changed && { files }) });
  }

  get state(): State {
    return this.ledger.shown;
  }

  get head(): Head {
    return this.ledger.shown.head;
  }

  get mode(): ChatModeHandler {
    return this.modeNamed(this.head.mode);
  }

  get settings(): Settings {
    return this.$settings.get();
  }

  /** The person who uses this store. */
  get actor(): Actor {
    const { personId, userName, rights = OWNERS_RIGHTS } = this.settings;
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
      hasStaff: this.settings.hasStaff,
      isTakenOver: isTakenOver(this.head),
      modes: $chatModes.get(),
      refusesFile: (file) => agents.map((agent) => this.adapterFor(agent)?.refusesFile?.(file)).find(Boolean),
      sharesThread: (agent) => !!this.adapterFor(agent)?.directsTurns,
    };
  }

  /** Why this actor may not make this change now, if so. By default that is the page's script, acting for the person. */
  check(edit: Edit, actor: Actor = { ...this.actor, isScript: true }): Failure | undefined {
    return check(this.state, edit, actor, this.surroundings);
  }

  stamp(edit: Edit, signature: Signature = {}): Change {
    const { id = createId(), actor } = signature;
    const origin = actor && traitsOf(edit).startsTurns && this.#originOf(signature);
    return { ...edit, id, at: new Date().toISOString(), owner: this.owner, ...(actor && { actor }), ...origin };
  }

  /** Resolves when the authority has had its say: with the reason, if it refused. */
  dispatch(edit: Edit, signature?: Signature): Promise<Failure | undefined> {
    if (this.lifetime.signal.aborted) return Promise.resolve(coreProblems.failure('conversation-closed'));
    return this.ledger.dispatch(this.stamp(edit, signature));
  }

  /** Makes the person's change, throws if that is refused, and waits for the turns of `jobId`, which by default the change opens. */
  async request(edit: Edit, { id = createId(), jobId = id }: { id?: string; jobId?: string } = {}): Promise<void> {
    throwIfRefused(this.check(edit));
    throwIfRefused(await this.dispatch(edit, { id, actor: this.actor }));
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
    await this.ledger.untilAnswered();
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

  /** While the reply on screen is ahead of the stored one, the conversation does not count as saved. */
  showReplyAhead(isAhead: boolean): void {
    this.#isReplyAhead = isAhead;
    this.showSaveState(this.#saveState, this.$unsavedIds.get());
  }

  showSaveState(state: SaveState, unsavedIds: readonly string[] = []): void {
    this.#saveState = state;
    contained(() => {
      if (!isSameJson(unsavedIds, this.$unsavedIds.get())) this.$unsavedIds.set(unsavedIds);
      this.$save.set(state === 'saved' && this.#isReplyAhead ? 'saving' : state);
    });
  }

  /** The notice goes when the conversation leaves that mode. */
  reportModeFault(error: unknown, modeName: string): void {
    this.notices.reportFault(error, () => this.mode.name === modeName);
  }

  #originOf({ person, context }: Partial<Stamp>): Partial<Stamp> {
    context ??= readContext(this.settings, (failure) => this.notices.report('fault', failure));
    return { ...(person && { person }), ...(context !== undefined && { context }) };
  }
}
