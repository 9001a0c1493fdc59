import { ContextProvider } from '@lit/context';
import type { PropertyDeclarations, PropertyValues } from 'lit';
import { atom } from 'nanostores';
import type { Adapter, AgentUpdateEvent, Decision } from '../../core/index.js';
import type { Strings } from '../../language/index.js';
import { $extensions, containedIn, type Extension, type Frame, type PanelView } from '../../setup/index.js';
import { SETTINGS, type ConversationStore, type DeclaredSettings, type RequestHeaders } from '../../store/index.js';
import type { HostComponents } from '../conversation-panel/components/types.js';
import { AutoHeight, autoHeightStyles } from '../shared/auto-height.js';
import { conversationContext } from '../shared/context.js';
import { EmbeddedElement } from '../shared/embedded-element.js';
import { reviseLanguage } from '../shared/language-controller.js';
import { themeStyles } from '../shared/theme.styles.js';
import { withFields, type FieldProperties } from '../shared/with-fields.js';
import { styles } from './agent-roundtable.styles.js';
import { renderLayout } from './layout.js';
import { StoreKeeper } from './store-keeper.js';

type SettingProperties = FieldProperties<DeclaredSettings>;

const PROPERTY_ONLY = { attribute: false };

/**
 * A conversation between a person and several agents. It provides the store to the elements inside it, and lays out
 * the list, the mode selector and the panel unless it has children other than `<chat-agent>`.
 *
 * @tag agent-roundtable
 * @attr backend - `demo`, `openai`, `openai-responses`, `anthropic`, `ai-sdk`, `ag-ui`, `quorum` or `server`.
 * @attr endpoint - The backend's address.
 * @attr model - The model of agents that name none.
 * @attr mode - The chat mode, such as `round-robin` or `manual`.
 * @attr options - What `decide` mode chooses between, parted by commas, or by spaces if there is no comma.
 * @attr rule - `majority`, the default, or `unanimous`.
 * @attr replies - With `round`, every unmuted agent answers each message.
 * @attr instructions - Shared by all agents.
 * @attr mode-settings - The modes' settings, as JSON, by the name of the mode.
 * @attr history-messages - How many of the latest messages an agent is sent.
 * @attr memory - With `summary`, a running summary takes the place of the messages that no longer fit.
 * @attr context - JSON about the page, for the agents and their tools. The property also takes a function.
 * @attr prompt-layout - With `shared`, all agents' prompts have the same start.
 * @attr trim-impersonation - With `false`, lines in which an agent speaks for someone else stay in its reply.
 * @attr body - More fields for each request, as JSON.
 * @attr mcp-servers - The MCP servers whose tools the agents get, as JSON, by name.
 * @attr documents - What the agents know, as JSON: a list of `{ name, text }` or `{ url }`.
 * @attr document-tokens - How much of that a turn is given.
 * @attr user-name - What the agents call the person.
 * @attr persist - Keeps the conversation in this browser, under this key. An empty one stands for the page's path.
 * @attr conversation - A name by which elements elsewhere on the page find this conversation.
 * @attr locked - The person cannot add, edit, remove or reorder agents, change the mode, or import.
 * @attr image-origins - The origins whose images load without a click.
 * @attr view - `full`, `simple` for customers, or `transcript` for reading.
 * @attr src - With `view="transcript"`, the address of a JSON export. It needs no backend.
 * @attr feedback - Lets the person rate each reply.
 * @attr greeting - What an empty thread says. No agent sees it.
 * @attr suggestions - First messages to offer in an empty thread, parted by `|` or line breaks.
 * @attr launcher - Puts the conversation behind a floating button, with a count of unread replies.
 * @attr open - Whether the launcher's window is open.
 * @fires {CustomEvent<{ open: boolean }>} launcher-toggle - The person has opened or closed the launcher's window.
 * @fires {CustomEvent<MessageActionEvent>} message-action - The person has chosen one of the page's message actions.
 * @fires {CustomEvent<RatingEvent>} rating - The person has given, changed or taken back a rating.
 * @fires {CustomEvent<Decision>} decision - A vote or a debate has come to its result.
 * @fires {CustomEvent<AgentUpdateEvent>} agent-update - An agent started, went on with or ended a turn.
 * @slot - `<chat-agent>`s, and the page's own layout if it has one.
 * @slot header - Shown above the agents.
 * @slot empty - Shown in place of the greeting while there are no messages.
 * @slot composer-tool - Controls of the page's own, in the composer.
 * @slot message-action - Buttons that each become an entry in every message's menu.
 * @slot title - The name of the launcher's window.
 * @slot launcher-icon - The picture on the launcher's button.
 * @csspart launcher - The floating button.
 * @csspart unread - The count on it.
 * @csspart window - What it opens.
 * @csspart title-bar - The top of the window, with the title and `close`.
 * @csspart close - The button that closes the window.
 * @cssprop --roundtable-accent - Main buttons, links and focus rings.
 * @cssprop --roundtable-on-accent - The text on main buttons.
 * @cssprop --roundtable-text - Text.
 * @cssprop --roundtable-muted - Secondary text.
 * @cssprop --roundtable-background - The background.
 * @cssprop --roundtable-surface - Raised areas, such as the person's messages.
 * @cssprop --roundtable-border - Lines.
 * @cssprop --roundtable-danger - Errors.
 * @cssprop --roundtable-agent-1 - The first agent's colour, unless it has a `color`. There are eight of these.
 * @cssprop --roundtable-code-keyword - Keywords in code.
 * @cssprop --roundtable-code-string - Strings in code.
 * @cssprop --roundtable-code-name - The names of classes and types in code.
 * @cssprop --roundtable-code-comment - Comments in code.
 * @cssprop [--roundtable-radius=12px] - Corners.
 * @cssprop [--roundtable-font-size=max(0.9375rem,14px)] - The size of text.
 * @cssprop [--roundtable-max-width=56em] - The widest that the thread and the composer get.
 * @cssprop [--roundtable-launcher-gap=1.25em] - The launcher's distance from the corner of the screen.
 * @cssprop [--roundtable-launcher-z-index=1000] - Its place among the page's other floating things.
 * @csspart frame - The box around the built-in layout.
 * @csspart header - The row with the list and the mode selector.
 */
export class AgentRoundtable extends withFields<typeof EmbeddedElement, SettingProperties>(EmbeddedElement, SETTINGS) {
  static override styles = [themeStyles, autoHeightStyles, styles];
  static override properties: PropertyDeclarations = {
    backend: {},
    endpoint: {},
    model: {},
    mode: {},
    userName: { attribute: 'user-name' },
    persist: { noAccessor: true },
    conversation: {},
    locked: { type: Boolean },
    imageOrigins: { attribute: 'image-origins' },
    view: { reflect: true },
    src: {},
    feedback: { type: Boolean },
    greeting: {},
    suggestions: {},
    launcher: { type: Boolean },
    open: { type: Boolean },
    adapter: PROPERTY_ONLY,
    adapters: PROPERTY_ONLY,
    apiKey: PROPERTY_ONLY,
    headers: PROPERTY_ONLY,
    strings: PROPERTY_ONLY,
    components: PROPERTY_ONLY,
    store: { attribute: false, noAccessor: true },
  };

  declare backend?: string;
  declare endpoint?: string;
  declare model?: string;
  declare mode?: string;
  declare userName?: string;
  declare conversation?: string;
  declare locked?: boolean;
  declare imageOrigins?: string;
  declare view?: PanelView;
  declare src?: string;
  declare feedback?: boolean;
  declare greeting?: string;
  declare suggestions?: string | readonly string[];
  declare launcher?: boolean;
  declare open?: boolean;
  /** Used in place of `backend`. */
  declare adapter?: Adapter;
  /** Serve the agents whose `backend` names them. */
  declare adapters?: Readonly<Record<string, Adapter>>;
  declare apiKey?: string;
  declare headers?: RequestHeaders;
  /** Replacements for the English texts, on top of the language that `lang` names. */
  declare strings?: Strings;
  /** The page's own components for a tool's result, a data part, a message's footer or a whole message. */
  declare components?: HostComponents;

  readonly #frame: Frame = { host: this, requestUpdate: () => this.requestUpdate() };
  readonly #autoHeight = new AutoHeight(this);
  readonly #keeper = new StoreKeeper(this);
  readonly #$components = atom<HostComponents | undefined>();

  constructor() {
    super();
    new ContextProvider(this, {
      context: conversationContext,
      initialValue: {
        host: this,
        $store: this.#keeper.$store,
        $components: this.#$components,
        currentStore: () => this.store,
        strings: () => this.strings,
      },
    });
  }

  get persist(): string | undefined {
    return this.getAttribute('persist') ?? undefined;
  }

  /** It lives in the attribute. Vue drops a property by emptying it, which is a key too, and removing the attribute. */
  set persist(key: string | null | undefined) {
    if (key === undefined || key === null) this.removeAttribute('persist');
    else if (key !== this.persist) this.setAttribute('persist', key);
    this.requestUpdate();
  }

  /** The store in use, with every attribute and child so far applied to it. */
  get store(): ConversationStore {
    return this.#keeper.store;
  }

  set store(store: ConversationStore | undefined) {
    this.#keeper.store = store;
  }

  protected override shouldUpdate(): boolean {
    // The parser may still be inside this element, and half of the children would read as agents removed.
    const parsing = document.readyState === 'loading' && !this.nextSibling && !this.hasUpdated;
    if (parsing) document.addEventListener('DOMContentLoaded', () => this.requestUpdate(), { once: true });
    return !parsing;
  }

  protected override update(changed: PropertyValues): void {
    this.#keeper.configure();
    this.#$components.set(this.components ?? undefined);
    if (changed.has('strings')) reviseLanguage();
    super.update(changed);
  }

  override render(): unknown {
    const framed = (content: unknown, extension: Extension): unknown =>
      containedIn(extension, () => extension.frame?.(this.#frame, content)) ?? content;
    return $extensions.get().reduce(framed, renderLayout(this, this.#autoHeight.isSet));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-roundtable': AgentRoundtable;
  }
  interface GlobalEventHandlersEventMap {
    'agent-update': CustomEvent<AgentUpdateEvent>;
    decision: CustomEvent<Decision>;
    'launcher-toggle': CustomEvent<{ open: boolean }>;
  }
}
