import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import type { Message, Rating } from '../../core/index.js';
import type { Translate } from '../../language/index.js';
import { $extensions, publishedStore, VIEWS, type Extension, type PanelView } from '../../setup/index.js';
import type { ConversationStore } from '../../store/index.js';
import { AutoHeight, autoHeightStyles, heightProbe } from '../shared/auto-height.js';
import { ConversationElement } from '../shared/conversation-element.js';
import { hasTouchKeyboard } from '../shared/keyboard.js';
import { countAsApart } from '../shared/panels-apart.js';
import { hasSameFields } from '../shared/same-fields.js';
import { themeStyles } from '../shared/theme.styles.js';
import { startAnnouncing } from './announcer.js';
import type { HostComponents } from './components/types.js';
import { renderComposer, showDraft } from './composer.js';
import { loadWhenIdle } from './early-loading.js';
import { dockStyles } from './dock.styles.js';
import { createPanelContext } from './create-context.js';
import { styles } from './conversation-panel.styles.js';
import { messageStyles } from './message/message.styles.js';
import { markdown } from './on-demand.js';
import { Connections } from './places/connections.js';
import { renderNotices, renderStatus } from './status.js';
import { strings } from './strings.js';
import { renderThreadEnd } from './thread-end.js';
import { SHORT_THREAD } from './thread/next-step.js';
import type { ThreadState } from './thread/rows.js';
import { Thread } from './thread/thread.js';
import { viewNamed } from './view.js';

/** For the `exportparts` of an element that wraps the panel. */
export const PANEL_PARTS =
  'thread,message,user-message,agent-message,avatar,author,details,body,reasoning,aside,note,error,retry,skip,round,' +
  'waiting,empty,notice,latest,composer-box,composer,hint,send,next-turn,stop,footer,tokens,cost,health,save,more,menu,search,' +
  'tool,sources,file,mark,actions,add,run-menu,run,menu-item,dialog,read-aloud,dictate,dictated,greeting,suggestion,' +
  'message-tools,message-tool,rate-up,rate-down,rating-comment,phase-fold,side,decision,decision-choice,options,' +
  'form,form-submit,form-decline';

/** The `detail` of a `message-action` event. */
export interface MessageActionEvent {
  /** The button's `value`, or else its text. */
  action: string;
  message: Message;
}

/** The `detail` of a `rating` event. */
export interface RatingEvent {
  /** `null` when it was taken back. */
  rating: Rating | null;
  comment?: string;
  message: Message;
}

/**
 * Shows a conversation as it streams, and lets the person take part in it.
 *
 * @tag conversation-panel
 * @attr conversation - The name of the conversation to show.
 * @attr image-origins - Origins whose images load without a click, parted by spaces. `self` is the page's; `*` is any.
 * @attr view - `full`, `simple` for customers, or `transcript` for reading.
 * @attr src - With `view="transcript"`, the address of a JSON export.
 * @attr feedback - Lets the person rate each reply.
 * @attr greeting - What an empty thread says. No agent sees it.
 * @attr suggestions - First messages to offer in an empty thread, parted by `|` or line breaks.
 * @fires {CustomEvent<MessageActionEvent>} message-action - The person has chosen one of the page's message actions.
 * @fires {CustomEvent<RatingEvent>} rating - The person has given, changed or taken back a rating.
 * @slot empty - Shown in place of the greeting while there are no messages.
 * @slot composer-tool - Controls of the page's own, in the composer.
 * @slot message-action - Buttons that each become an entry in every message's menu.
 * @csspart greeting - The greeting.
 * @csspart suggestion - One suggested first message.
 * @csspart read-aloud - With speech, the switch that has replies read aloud.
 * @csspart dictate - With speech, the microphone.
 * @csspart dictated - Dictated words that may still change.
 * @csspart thread - The scrolling list of messages.
 * @csspart message - One message. It also has `user-message` or `agent-message`.
 * @csspart avatar - An agent's picture or initial.
 * @csspart author - The name above a message.
 * @csspart details - A reply's model, tokens and cost, once the person has asked for them.
 * @csspart message-tools - The row of icons under a reply.
 * @csspart message-tool - One of them.
 * @csspart rate-up - The thumb for a good reply.
 * @csspart rate-down - The thumb for a bad one.
 * @csspart rating-comment - The button that adds a comment to a rating.
 * @csspart body - A message's rendered text.
 * @csspart reasoning - An agent's folded reasoning.
 * @csspart aside - Folded text in which an agent spoke for someone else.
 * @csspart note - A remark under a message, such as that it was stopped.
 * @csspart error - Why a reply failed, with `retry` and `skip`.
 * @csspart retry - The Retry button.
 * @csspart skip - The Skip button.
 * @csspart round - The divider before a round.
 * @csspart phase-fold - The button that unfolds the replies of a phase.
 * @csspart side - A debater's side, beside its name.
 * @csspart decision - The card of a decision.
 * @csspart decision-choice - What was decided.
 * @csspart options - The options of `decide` mode, in the composer.
 * @csspart waiting - A message that is not posted yet.
 * @csspart empty - What an empty thread shows.
 * @csspart notice - Something the person should know, outside any one message.
 * @csspart latest - The button that goes back to the end of the thread.
 * @csspart composer-box - The frame around the text field and its buttons.
 * @csspart composer - The text field.
 * @csspart send - The Send button, which in the full view reads Next turn while there is nothing to send.
 * @csspart next-turn - Added to `send` while it does.
 * @csspart hint - The words under the composer that say who answers next, or why it is closed.
 * @csspart stop - The Stop button.
 * @csspart footer - The line with `cost`, `health`, `save` and `more`.
 * @csspart tokens - The tokens used so far, in the dialog that `cost` opens.
 * @csspart cost - The cost so far.
 * @csspart health - A backend's health score, or the warning that the agents repeat themselves.
 * @csspart save - Whether the conversation is saved.
 * @csspart more - The button that opens `menu`.
 * @csspart menu - The open menu.
 * @csspart search - The search bar.
 * @csspart tool - A tool call.
 * @csspart form - A question that is answered by filling in fields.
 * @csspart form-submit - Its button that sends the answer.
 * @csspart form-decline - Its button that declines.
 * @csspart sources - A reply's list of sources.
 * @csspart file - A file in a message or in the composer.
 * @csspart mark - Says that a message is a whisper, a summary or left out, or that the draft is whispered.
 * @csspart actions - The button that opens a message's menu.
 * @csspart add - The button that offers attachments and whispers.
 * @csspart staff - The line above the composer with `staff-button`.
 * @csspart staff-button - Calls for a person, or for staff takes over and hands back.
 * @csspart run-menu - The button that offers runs and summaries.
 * @csspart run - A run's progress and controls, and the line that says why it ended.
 * @csspart menu-item - An entry in it.
 * @csspart dialog - Any dialog that the panel opens.
 */
export class ConversationPanel extends ConversationElement {
  static override styles = [themeStyles, autoHeightStyles, styles, messageStyles, dockStyles];
  static override properties = {
    imageOrigins: { attribute: 'image-origins' },
    greeting: {},
    suggestions: {},
    view: { reflect: true },
    src: {},
    feedback: { type: Boolean },
    components: { attribute: false },
  };

  declare imageOrigins?: string | null;
  declare view?: PanelView | null;
  declare src?: string | null;
  declare feedback?: boolean;
  /** The page's own components in the thread. By default those of the `<agent-roundtable>` around it. */
  declare components?: HostComponents;
  declare greeting?: string | null;
  declare suggestions?: string | readonly string[] | null;

  readonly #panel = createPanelContext({
    host: this,
    read: ($atom) => this.controller.read($atom),
    translator: () => this.t,
    thread: () => this.#thread as Thread,
  });
  readonly #autoHeight = new AutoHeight(this);
  #thread?: Thread;
  /** The store that is on screen, its view and language, and what the thread was last given of it. */
  #shownStore?: ConversationStore;
  #shownView?: PanelView;
  #shownLanguage?: Translate;
  #shownState?: ThreadState;
  #shownExtensions?: readonly Extension[];
  #unsubscribe?: () => void;

  constructor() {
    super();
    this.addController(new Connections(this.#panel));
    this.addController(loadWhenIdle(this.#panel));
    const isApart = (): boolean => !this.controller.provided && this.#panel.view !== 'transcript';
    this.addController(countAsApart(this, () => (isApart() ? this.conversation?.trim() : undefined)));
  }

  override get store(): ConversationStore {
    return (this.#panel.view === 'transcript' && publishedStore(this.src)) || super.store;
  }

  override set store(store: ConversationStore | undefined) {
    super.store = store;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#thread?.disconnect();
    this.#panel.outlets.sweepSoon();
    this.#stopListening();
  }

  protected override render(): TemplateResult {
    const panel = this.#panel;
    const { t, view } = panel;
    const grows = view === 'transcript' || this.#autoHeight.isSet;
    const goToComposer = (): void =>
      panel.root.querySelector<HTMLElement>('.dock .field :enabled, [part=more]')?.focus();
    return html`${heightProbe}
      <div class="toolbar">${panel.show('toolbar', {})}</div>
      <div class="frame ${view} ${grows ? 'grows' : ''}">
        ${this.#renderBypass(goToComposer)}
        <div class="thread" part="thread" role="log" aria-live="off" aria-label=${t(strings.thread)} tabindex="0">
          <div class="page">
            <div class="rows"></div>
            ${renderThreadEnd(panel)}
          </div>
        </div>
      </div>
      ${view === 'transcript' ? html`<div class="notices" aria-live="polite">${renderNotices(panel)}</div>` : this.#renderDock()}
      <div class="announcer visually-hidden" aria-live="polite"></div>`;
  }

  #renderDock(): TemplateResult {
    const panel = this.#panel;
    const latest = html`<button class="latest" part="latest" @click=${panel.follow}>
      ${panel.t(strings.latest)}
    </button>`;
    return html`<div class="dock">
      ${this.#renderBypass(panel.focusThread)} ${this.#thread?.isFollowing === false ? latest : nothing}
      <div class="bars">${panel.show('bar', {})}</div>
      <div class="notices" aria-live="polite">${renderNotices(panel)}</div>
      ${renderComposer(panel)} ${renderStatus(panel)}
    </div>`;
  }

  /** Every message has tab stops, and more are rendered as the focus goes on, so Tab alone would not get through. */
  #renderBypass(go: () => void): unknown {
    const { store, read, t, view } = this.#panel;
    const isLong = read(store.$earlier) + read(store.$messages).length > SHORT_THREAD;
    return isLong && view !== 'transcript'
      ? html`<button class="bypass" @click=${go}>${t(strings.bypass)}</button>`
      : nothing;
  }

  protected override update(changed: PropertyValues): void {
    // The page's own content in the `empty` slot is not in this root, but goes with the box around it.
    const focused = this.shadowRoot?.activeElement ?? this.shadowRoot?.querySelector('.empty:focus-within');
    const wasInBar = !!focused?.closest('.bars');
    if (changed.has('view') && !viewNamed(this.view))
      console.error(`Unknown view "${this.view}". Use one of: ${VIEWS.join(', ')}.`);
    super.update(changed);
    showDraft(this.#panel);
    if (this.isConnected) this.#updateThread();
    if (changed.has('feedback')) this.#thread?.redraw();
    if (focused && (!focused.isConnected || focused.matches(':disabled'))) this.#recoverFocus(wasInBar);
  }

  #updateThread(): void {
    const { store, read, root, t, view } = this.#panel;
    const find = (selector: string): HTMLElement => root.querySelector(selector) as HTMLElement;
    const thread = (this.#thread ??= new Thread(find('.thread'), find('.rows'), this.#panel));
    const { outlets } = this.#panel;
    if (store !== this.#shownStore) outlets.clear();
    const hasNewComponents = this.#useComponents();
    if (store !== this.#shownStore || view !== this.#shownView || t !== this.#shownLanguage) {
      this.#stopListening();
      thread.reset();
      this.#shownStore = store;
      this.#shownView = view;
      this.#shownLanguage = t;
    }
    this.#unsubscribe ??= startAnnouncing(this.#panel, thread);

    const { busy, unfinished } = read(store.$floor);
    const state: ThreadState = {
      messages: read(store.$messages),
      earlier: read(store.$earlier),
      agents: read(store.$agents),
      unfinished,
      unsavedIds: read(store.$unsavedIds),
      busy: busy && view !== 'transcript',
      refusals: read(store.$refusals),
      showsAll: view === 'transcript' || this.#autoHeight.isSet,
    };
    // With a storage there may be a thread on its way, which should not wait another round trip.
    const isStored = read(store.$save) !== 'off' || read(store.$link) !== 'none';
    if (markdown.pending && (busy || state.messages.length || isStored || this.src)) void markdown.load();
    // The thread has been erased, as at sign-out in another tab, and a dialog may still quote it.
    if (this.#shownState?.messages.length && !state.messages.length) root.querySelector('dialog')?.close();
    const hasChanged = !hasSameFields(state, this.#shownState);
    if (hasNewComponents) thread.redraw();
    if (hasChanged) thread.update((this.#shownState = state));
    const extensions = read($extensions);
    if (extensions !== (this.#shownExtensions ?? extensions)) thread.redraw();
    if (hasNewComponents || hasChanged) outlets.sweepSoon();
    this.#shownExtensions = extensions;
  }

  /** They have to stand in the page's own DOM, which in the built-in layout is that of the roundtable. */
  #useComponents(): boolean {
    const { provided } = this.controller;
    const home = provided && (this.getRootNode() as ShadowRoot).host === provided.host ? provided.host : this;
    const inherited = provided && this.controller.read(provided.$components);
    return this.#panel.outlets.use(this.components ?? inherited, home);
  }

  #stopListening(): void {
    this.#unsubscribe?.();
    this.#unsubscribe = this.#shownState = undefined;
  }

  /** The control that had the focus is gone, as Stop is once it has been pressed. */
  #recoverFocus(wasInBar: boolean): void {
    const { root, composer } = this.#panel;
    const field = composer.disabled || hasTouchKeyboard() ? undefined : composer;
    const next = wasInBar ? root.querySelector<HTMLElement>('[part=run-menu]') : field;
    if (next) next.focus({ preventScroll: true });
    else this.#thread?.focus();
    this.#thread?.allowForLayout();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-panel': ConversationPanel;
  }
  interface GlobalEventHandlersEventMap {
    'message-action': CustomEvent<MessageActionEvent>;
    rating: CustomEvent<RatingEvent>;
  }
}
