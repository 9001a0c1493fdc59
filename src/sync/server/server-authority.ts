import {
  countEarlier,
  EMPTY_STATE,
  failureOf,
  latestById,
  type Command,
  type Connection,
  type Failure,
} from '../../core/index.js';
import type { Message, Signal, StoredValue } from '../../core/index.js';
import type { PostedChange, StreamEvent, Update, Welcome } from '../../protocol/index.js';
import { draftMethods, joinTabs, UnsentShelf } from '../../storage/indexed-db/index.js';
import type { Authority, Conversation } from '../../store/index.js';
import { DraftKeeper } from '../drafts/draft-keeper.js';
import { SERVER_SAVE_MS, watchReplyLag } from '../reply-lag.js';
import { asksToSignIn, isRefusal, ServerApi, type ServerAddress } from './api.js';
import { EventStream } from './event-stream.js';
import { ServerFiles } from './files.js';
import { eventsSince, growReply, stateAfter } from './following.js';
import { LinkStatus } from './link-status.js';
import { Outbox } from './outbox.js';
import { watchPerson } from './person-watch.js';
import { problems } from './problems.js';
import { readMessages } from './requests.js';
import { ShelfSender } from './shelf-sender.js';
import { standInFor } from './stand-in.js';
import { noteServer } from './visitor.js';
import { WhisperNote } from './whisper-note.js';
import { credentialsOf, isPerson, type Writer } from './writers.js';

/** Has a server confirm the changes and run the turns, and shows what that lets the person who is here see. */
export class ServerAuthority implements Authority {
  readonly runsTurns = true;

  readonly #conversation: Conversation;
  readonly #api: ServerApi;
  readonly #readCredentials: () => Promise<Writer>;
  readonly #stream: EventStream;
  readonly #shelf: UnsentShelf;
  readonly #outbox: Outbox;
  readonly #status: LinkStatus;
  readonly #shelfSender: ShelfSender;
  readonly #files: ServerFiles;
  readonly #drafts: DraftKeeper;
  readonly #noteLag: () => void;
  readonly #whisperNote?: WhisperNote;
  readonly #takenBack = new Set<string>();
  readonly #tabs?: Connection;
  /** Those under which the stream was last opened. */
  #credentials: Writer;
  /** Who the server has said is here, and under which credentials. */
  #person?: { id: string; credentials: Writer };
  /** The names under which a person may have written, until their words have been looked for. */
  #newcomer?: readonly Writer[];
  #update?: Update;
  #onAnswer?: () => void;

  /** With a storage `key`, the draft is kept in the browser. */
  constructor(conversation: Conversation, address: ServerAddress, key?: string) {
    const { id, owner, ledger, lifetime } = conversation;
    const api = new ServerApi(address, () => conversation.settings);
    const readCredentials = credentialsOf(api);
    this.#conversation = conversation;
    this.#api = api;
    this.#noteLag = watchReplyLag(conversation, SERVER_SAVE_MS);
    this.#files = new ServerFiles(conversation, api);
    // A function that fails to give headers fails the next request too, which says so.
    this.#readCredentials = () => readCredentials().catch(() => this.#credentials);
    this.#shelf = new UnsentShelf(key ?? '', api.base.href, owner, lifetime.signal);
    this.#tabs = globalThis.document && joinTabs(key ?? '', id, (signal) => this.#hearTabs(signal));
    this.#drafts = new DraftKeeper(conversation, key ? draftMethods(key) : {}, () => {
      this.#tabs?.post({ type: 'drafted' });
    });
    if (!key) this.#whisperNote = new WhisperNote(conversation, api.base.href);
    this.#outbox = new Outbox(conversation, this.#shelf, {
      findWriter: () => this.#findWriter(),
      post: (change, personId) => this.#shelfSender.delivered().then(() => this.#post(id, change, personId)),
      onDoubt: () => this.#stream.reconnect(),
      onStatus: () => this.#status.showSaveState(),
    });
    this.#status = new LinkStatus(conversation, this.#outbox);
    this.#shelfSender = new ShelfSender(conversation, this.#shelf, {
      post: ({ conversationId, change, writer }) => this.#post(conversationId, change, writer),
      isInHand: (changeId) => this.#outbox.has(changeId),
    });
    /** In the order of their coming, and with the credentials of their own stream. */
    const inOrder = (hear: (credentials: Writer) => unknown): void => {
      const credentials = this.#credentials;
      ledger.queue.request(() => lifetime.signal.aborted || hear(credentials));
    };
    this.#stream = new EventStream(
      {
        open: async (signal) => {
          this.#credentials = await this.#readCredentials();
          noteServer(key ?? '', api.base.href);
          return api.request('events', { query: { conversation: id }, signal });
        },
        onEvent: (event) => inOrder((credentials) => this.#hear(event, credentials)),
        onFailure: (error) => inOrder((credentials) => this.#fail(error, credentials)),
        demand: () => ({ isIdle: !conversation.head.job && this.#outbox.isEmpty, isShown: conversation.isShown() }),
      },
      lifetime.signal,
    );
  }

  async open(): Promise<void> {
    const { watchers, $settings, lifetime } = this.#conversation;
    const answered = new Promise<void>((resolve) => (this.#onAnswer = resolve));
    lifetime.signal.addEventListener('abort', () => this.#onAnswer?.());
    this.#credentials = await this.#readCredentials();
    this.#drafts.writeAs(this.#credentials);
    watchers.add(() => this.#status.showSaveState());
    $settings.listen(({ headers }, before) => headers === before?.headers || void this.#findWriter());
    watchPerson(this.#conversation, this.#api, {
      personId: () => this.#person?.id,
      onDoubt: () => this.#stream.reconnect(),
    });
    this.#stream.start();
    this.#outbox.collect();
    if (!lifetime.signal.aborted) await answered;
  }

  submit(): void {
    const { ledger } = this.#conversation;
    if (!this.#onAnswer) return;
    this.#outbox.collect();
    if (this.#outbox.isEmpty) ledger.queue.request(this.#dropOwnChanges);
    else this.#stream.hurry();
  }

  async readMessages(from: number, to: number): Promise<readonly Message[]> {
    const { id, ledger } = this.#conversation;
    const known = ledger.confirmed.thread.filter(({ depth }) => depth >= from && depth < to);
    if (from >= countEarlier(ledger.confirmed) && known.every(({ versions }) => !versions)) return known;
    // What is known agrees with the head, while what is fetched may be ahead of it.
    return latestById([...(await readMessages(this.#api, id, from, to)), ...known]);
  }

  readFile(value: StoredValue): Promise<string> {
    return this.#files.read(value);
  }

  async command(command: Command): Promise<void> {
    await this.#api.ask('command', { query: { conversation: this.#conversation.id }, body: { command } });
  }

  async close(): Promise<void> {
    await this.#outbox.close();
    await this.#drafts.close();
    this.#shelf.release();
    this.#tabs?.close();
  }

  async #post(conversation: string, change: PostedChange, personId: Writer): Promise<number> {
    const post = (named: PostedChange): Promise<{ revision: number }> =>
      this.#api.ask('changes', { query: { conversation }, body: { changes: [named], personId } });
    return (await this.#files.posting(change, { conversation, personId }, post)).revision;
  }

  /** The agents and the mode are the server's, whatever the page's settings say. */
  readonly #dropOwnChanges = (): void => {
    const { ledger } = this.#conversation;
    if (ledger.isLoaded) ledger.rebase(ledger.confirmed, this.#outbox.doneIn(ledger.confirmed.head));
  };

  /** Also asks the server who is here, if the credentials are new. */
  async #findWriter(): Promise<Writer> {
    const credentials = await this.#readCredentials();
    if (credentials !== this.#credentials) {
      this.#credentials = credentials;
      this.#stream.reconnect();
    }
    return this.#person && this.#person.credentials === credentials ? this.#person.id : credentials;
  }

  #hear(event: StreamEvent, credentials: Writer): unknown {
    if (event.type === 'welcome') return this.#welcome(event, credentials);
    if (event.type === 'update') return this.#follow(event);
    this.#noteLag();
    return growReply(this.#conversation, event) || this.#stream.reconnect();
  }

  async #welcome(welcome: Welcome, credentials: Writer): Promise<void> {
    const conversation = this.#conversation;
    const { personId, rights, hasStaff } = welcome;
    const isBack = this.#person?.id === personId;
    const writers = [personId, credentials, undefined];
    // A function's token may have been renewed several times while the server was out of reach.
    const isRenewed = isBack && typeof conversation.settings.headers === 'function';
    const isOwn = (writer: Writer): boolean => writers.includes(writer) || (isRenewed && !isPerson(writer));
    if (this.#person && !isBack) this.#showNothing();
    this.#person = { id: personId, credentials };
    if (!isOwn(this.#drafts.writer)) this.#drafts.park();
    this.#drafts.writeAs(personId);
    this.#status.showRefusal(undefined);
    conversation.changeSettings({ adapter: standInFor(welcome, () => this.#update), personId, rights, hasStaff });
    await this.#outbox.sortOut(personId, isOwn);
    if (!isBack) this.#newcomer = writers;
  }

  async #follow(update: Update): Promise<void> {
    const conversation = this.#conversation;
    const { id, ledger } = conversation;
    const known = ledger.confirmed.head;
    const state = await stateAfter(conversation, update, (from, to) => readMessages(this.#api, id, from, to));
    const events = this.#update ? eventsSince(known.revision, update) : [];
    this.#update = update;
    this.#status.failure = undefined;
    this.#status.showLink('connected');
    ledger.rebase(state, this.#outbox.doneIn(state.head));
    for (const event of events) conversation.announcer.announceOnce(event);

    const writers = this.#newcomer;
    this.#newcomer = undefined;
    // Only the thread can tell whether words that were being sent have become a message.
    if (writers) await this.#restoreDraft(writers);
    if (writers && this.#person) this.#whisperNote?.keepFor(this.#person.id);
    if (writers) this.#shelfSender.deliverFor(writers);
    this.#outbox.sendAs(this.#person?.id);
    this.#takeBackCancelled();
    this.#onAnswer?.();
  }

  async #restoreDraft(writers: readonly Writer[]): Promise<void> {
    const unsentIds = (await this.#shelf.list()).map(({ change }) => change.id);
    await this.#drafts.restore({ writers, unsentIds });
  }

  /** A waiting message that someone else has cancelled goes back to its writer's composer. */
  #takeBackCancelled(): void {
    const conversation = this.#conversation;
    for (const { id, returned, personId, text, to, files } of conversation.head.waiting) {
      if (!returned || personId !== this.#person?.id || this.#takenBack.has(id)) continue;
      this.#takenBack.add(id);
      conversation.composer.putBack({ text, to, files });
      conversation.notices.report('refused', problems.failure('cancelled-by-another'));
      void conversation.dispatch({ type: 'cancel-waiting', waitingId: id }, { actor: conversation.actor });
    }
  }

  async #fail(error: unknown, credentials: Writer): Promise<void> {
    const isFirst = this.#conversation.$link.get() === 'connecting' && !this.#status.failure;
    this.#status.failure = isRefusal(error) ? undefined : failureOf(error);
    if (isRefusal(error)) await this.#turnAway(failureOf(error), credentials);
    this.#status.showSaveState();
    if (isFirst) await this.#restoreDraft([credentials]);
    this.#onAnswer?.();
  }

  async #turnAway(refusal: Failure, credentials: Writer): Promise<void> {
    const isOwn = (writer: Writer): boolean => !writer || writer === credentials;
    this.#whisperNote?.leave();
    if (!isOwn(this.#drafts.writer)) this.#drafts.park();
    // What is typed before signing in belongs to whoever then does.
    this.#drafts.writeAs(asksToSignIn(refusal) ? undefined : credentials);
    this.#showNothing();
    this.#status.showLink('refused');
    this.#status.showRefusal(refusal);
    await this.#outbox.turnAway(refusal, isOwn);
  }

  #hearTabs(signal: Signal): void {
    if (signal.type === 'drafted') this.#drafts.check();
    if (signal.type !== 'removed') return;
    this.#drafts.discard();
    this.#outbox.discard();
    this.#api.visitor.reset();
    this.#conversation.ledger.queue.request(() => {
      this.#showNothing();
      this.#status.showLink('connecting');
    });
    this.#stream.reconnect();
  }

  /** The person whose conversation was on screen is no longer here. */
  #showNothing(): void {
    const conversation = this.#conversation;
    this.#person = this.#update = undefined;
    this.#whisperNote?.leave();
    this.#outbox.sendAs(undefined);
    this.#shelfSender.deliverFor([]);
    conversation.notices.dismiss('refused');
    conversation.changeSettings({ personId: null, rights: undefined });
    conversation.ledger.rebase(EMPTY_STATE);
  }
}
