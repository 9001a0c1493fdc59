import {
  apply,
  EMPTY_STATE,
  HISTORY_MESSAGES,
  keptApart,
  PAGE_SIZE,
  type Adapter,
  type Part,
} from '../../core/index.js';
import {
  identify,
  modeSettingsOf,
  startConversation,
  Queue,
  Conversation,
  type HeadlessStore,
  type Hosting,
} from '../../store/index.js';
import { RecordsAuthority } from '../../sync/records/index.js';
import { conversationIdOf, type Payer } from '../access/index.js';
import { Broadcast } from './broadcast.js';
import { storeSettingsOf } from '../config/index.js';
import { unavailable } from '../errors.js';
import { Activity } from '../operations/index.js';
import { callPersonTool } from './calls.js';
import { storeFile } from './files.js';
import { keepingPause } from './kept-pause.js';
import { meteredAdapter, type Customer } from './metered-adapter.js';
import { quietInstructions, quietTool } from './quiet-hooks.js';
import type { Services } from './services.js';

/** One open conversation: the same store as in a page, and those who are reading it. */
export class Room {
  readonly store: HeadlessStore;
  readonly conversation: Conversation;
  readonly broadcast: Broadcast;
  /** Who made the latest change here. */
  lastChange: { id: string; payer: Payer } = { id: '', payer: { id: '' } };

  readonly #queue = new Queue();
  #awaited?: { call: Part; since: number };

  constructor(
    readonly key: string,
    readonly services: Services,
  ) {
    const { config, backends, storage } = services;
    const { mode, hasStaff } = config;
    const tools = config.tools?.map((tool) => quietTool(tool, conversationIdOf(key), services.onError));
    const agents = backends.agents.map((agent) => ({
      ...agent,
      instructions: quietInstructions(agent.instructions, services.onError),
    }));
    const owner = storage.createOwner();
    const activity = new Activity(services, conversationIdOf(key), owner);
    const customer: Customer = {
      findPayer: () => this.#findPayer(),
      keepFile: (payer, file) => keptApart(file, (bytes) => storeFile(services, key, payer, bytes)),
      beginRequest: (turn, model) => activity.beginRequest(this.conversation.head.job?.id ?? '', turn, model),
    };
    const metered = (adapter: Adapter): Adapter =>
      keepingPause(meteredAdapter(adapter, services, customer), () => this.conversation);
    const hosting: Hosting = { owner, aroundTool: (...call) => activity.aroundTool(...call) };
    const conversation = new Conversation(key, (it) => new RecordsAuthority(it, storage, true), hosting);
    const store = startConversation(conversation, {
      agents,
      ...storeSettingsOf(config),
      tools: hasStaff ? [...(tools ?? []), callPersonTool(this)] : tools,
      hasStaff,
      instructions: quietInstructions(config.instructions, services.onError),
      adapter: backends.adapter && metered(backends.adapter),
      adapters: Object.fromEntries(Object.entries(backends.adapters).map(([name, it]) => [name, metered(it)])),
    });
    this.store = store;
    this.conversation = conversation;
    conversation.watchers.add(() => activity.follow(conversation.ledger.confirmed));

    const stamp = { id: '', at: new Date().toISOString(), owner: '' };
    const modeSettings = modeSettingsOf(config);
    const seed = { ...stamp, type: 'seed', agents: identify(backends.agents), mode, modeSettings } as const;
    const { state: blank } = apply(EMPTY_STATE, seed, conversation.modeNamed);
    this.broadcast = new Broadcast(conversation, blank);
    store.$notices.listen((notices, before = []) => {
      const failure = notices.find((notice) => notice.kind === 'unsaved' && !before.includes(notice));
      if (failure) services.onUnsaved(new Error(`A conversation cannot be stored for now: ${failure.detail}`));
    });
  }

  /** Whether this instance has a turn to finish or something to store. */
  get isBusy(): boolean {
    const { head, owner, ledger } = this.conversation;
    return head.job?.owner === owner || ledger.pending.some(({ change }) => change.type !== 'seed');
  }

  /** An approval that nobody gives would hold the conversation in memory, and everyone else up, for good. */
  stopIfUnanswered(): void {
    const { head, owner, live } = this.conversation;
    const turns = head.job?.owner === owner ? head.job.turns : [];
    const parts = turns.flatMap(({ messageIds }) => messageIds.flatMap((id) => live.atomOf(id).get()));
    const call = parts.find((part) => part.type === 'tool' && part.state === 'approval');
    const limitMs = this.services.config.limits.approvalSeconds * 1000;
    if (!call || call !== this.#awaited?.call) this.#awaited = call && { call, since: performance.now() };
    else if (performance.now() - this.#awaited.since >= limitMs) this.store.stop();
  }

  async untilLoaded(): Promise<void> {
    await this.store.ready;
    if (!this.conversation.ledger.isLoaded) await this.catchUp();
    if (!this.conversation.ledger.isLoaded) throw unavailable();
  }

  async catchUp(): Promise<void> {
    this.services.storage.nudge(this.key);
    await this.conversation.ledger.queue.drained();
  }

  /** Takes people's requests one at a time, so that each is checked against the state that it applies to. */
  inOrder<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#queue.run(() => this.#forgetOldMessages().then(work));
  }

  /** Lets the running turns end, and interrupts those that outlast `deadline`. A run can be resumed elsewhere. */
  async drain(deadline: Promise<unknown>): Promise<void> {
    const { conversation } = this;
    await Promise.race([this.#queue.drained(), deadline]);
    if (!this.isBusy) return;
    if (conversation.head.job?.owner === conversation.owner) {
      void conversation.dispatch({ type: 'pause-run', paused: true });
    }
    await Promise.race([conversation.until(() => !this.isBusy || undefined), deadline]);
    if (this.isBusy) void conversation.dispatch({ type: 'abandon', ownerId: conversation.owner });
    await this.catchUp();
  }

  /** The id of a job is that of the change that asked for it, which may have come through another instance. */
  async #findPayer(): Promise<Payer> {
    const { id, payer } = this.lastChange;
    const jobId = this.conversation.head.job?.id ?? id;
    if (jobId === id) return payer;
    const { personId, place } = await this.services.storage.lookUpChange(this.key, jobId);
    return !personId || personId === payer.id ? payer : { id: personId, place: place ?? undefined };
  }

  /** A conversation that stays open for days holds no more than its turns need. */
  async #forgetOldMessages(): Promise<void> {
    const { ledger } = this.conversation;
    const needed = (this.services.config.historyMessages ?? HISTORY_MESSAGES) + PAGE_SIZE;
    if (ledger.confirmed.thread.length < needed + PAGE_SIZE) return;
    await ledger.keepLatest(needed);
  }
}
