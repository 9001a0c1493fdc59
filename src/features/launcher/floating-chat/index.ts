import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import {
  adoptStyles,
  fire,
  hasTouchKeyboard,
  isComposing,
  LanguageController,
  stateFor,
  tagName,
  type AgentRoundtable,
} from '../../../elements/index.js';
import type { Translate } from '../../../language/index.js';
import { serverOf, storageKey } from '../../../setup/index.js';
import { ChatWindow } from './chat-window.js';
import { styles } from './launcher.styles.js';
import { strings } from './strings.js';
import { Unread } from './unread.js';

const MAX_COUNT_SHOWN = 99;

/** Puts a roundtable behind a floating button. It follows the host's `launcher` and `open`. */
class Launcher implements ReactiveController {
  readonly #host: AgentRoundtable;
  readonly #root: ShadowRoot;
  readonly #language: LanguageController;
  #window?: ChatWindow;
  #unread?: Unread;

  constructor(host: AgentRoundtable) {
    this.#host = host;
    this.#root = host.renderRoot as ShadowRoot;
    this.#language = new LanguageController(host);
    host.addController(this);
  }

  render(content: unknown): unknown {
    const { open = false, strings: own } = this.#host;
    const t = this.#language.choose(own);
    adoptStyles(this.#root, styles);
    const unread = this.#unreadOfStore().update(open);
    if (!t) return nothing;
    // A new element for each message, since a screen reader passes over words that stay the same.
    const news = repeat(
      unread.slice(-1),
      ({ id }) => id,
      ({ name }) => html`<span>${t(strings.arrived, name)}</span>`,
    );
    return html`${this.#renderButton(unread.length, t)}
      <span class="visually-hidden" role="status">${news}</span>
      <dialog part="window" aria-labelledby="title" @keydown=${this.#handleKey} @close=${this.#handleClose}>
        <div class="title-bar" part="title-bar">
          <span id="title"><slot name="title">${t(strings.title)}</slot></span>
          <button class="quiet" part="close" aria-label=${t(strings.close)} @click=${this.#toggle}>
            <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M6 6l12 12M18 6L6 18"></path></svg>
          </button>
        </div>
        <div class="content">${content}</div>
      </dialog>`;
  }

  hostUpdated(): void {
    const dialog = this.#root.querySelector('dialog');
    if (!dialog || !this.#host.isConnected) return this.#release();
    this.#host.toggleAttribute('open', !!this.#host.open);
    this.#window ??= new ChatWindow(dialog);
    if (this.#host.open) return this.#window.show();
    const hadFocus = dialog.matches(':focus-within');
    this.#window.hide();
    if (hadFocus) this.#focusButton();
  }

  hostDisconnected(): void {
    this.#release();
  }

  #release(): void {
    this.#window?.hide();
    this.#unread?.release();
    this.#window = undefined;
    if (!this.#host.launcher)
      this.#root.adoptedStyleSheets = this.#root.adoptedStyleSheets.filter((sheet) => sheet !== styles.styleSheet);
  }

  #renderButton(count: number, t: Translate): TemplateResult {
    const open = !!this.#host.open;
    const figure = `${Math.min(count, MAX_COUNT_SHOWN).toLocaleString(t.locale)}${count > MAX_COUNT_SHOWN ? '+' : ''}`;
    return html`<button
      class="launcher primary"
      part="launcher"
      aria-haspopup="dialog"
      aria-expanded=${open}
      aria-label=${t(open ? strings.close : count ? strings.openUnread : strings.open, count)}
      @click=${this.#toggle}
    >
      <slot name="launcher-icon">
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path
            class="bubble"
            d="M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8 10.5h.01M12 10.5h.01M16 10.5h.01"
          ></path>
          <path class="chevron" d="M6 10l6 6 6-6"></path>
        </svg>
      </slot>
      ${count ? html`<span class="unread" part="unread">${figure}</span>` : nothing}
    </button>`;
  }

  #unreadOfStore(): Unread {
    const { store, persist } = this.#host;
    if (store !== this.#unread?.store) {
      this.#unread?.release();
      const place = serverOf(this.#host) ?? storageKey(persist ?? '');
      this.#unread = new Unread(store, `${place}:${store.id}`, () => this.#host.requestUpdate());
    }
    return this.#unread;
  }

  readonly #toggle = async (): Promise<void> => {
    const host = this.#host;
    const open = !host.open;
    host.open = open;
    fire(host, 'launcher-toggle', { open });
    await host.updateComplete;
    if (host.open) this.#focusChat();
    else this.#focusButton();
  };

  #focusButton(): void {
    this.#root.querySelector<HTMLElement>('.launcher')?.focus();
  }

  /** The composer, unless that would bring up a keyboard over what the person came to read. */
  #focusChat(): void {
    const tag = tagName('conversation-panel');
    const panel = this.#root.querySelector(tag) ?? this.#host.querySelector(tag);
    const composer = hasTouchKeyboard() ? undefined : panel?.shadowRoot?.querySelector('[part=composer]:enabled');
    ((composer ?? this.#root.querySelector('[part=close]')) as HTMLElement | null)?.focus();
  }

  readonly #handleKey = (event: KeyboardEvent): void => {
    const nearestDialog = event.composedPath().find((target) => target instanceof HTMLDialogElement);
    if (event.key !== 'Escape' || event.defaultPrevented || isComposing(event) || nearestDialog !== event.currentTarget)
      return;
    event.preventDefault();
    void this.#toggle();
  };

  /** A phone's back gesture closes the dialog without asking. */
  readonly #handleClose = ({ target }: Event): void => {
    if (this.#window && this.#host.open && !(target as HTMLDialogElement).open) void this.#toggle();
  };
}

const launcherOf = stateFor((host: AgentRoundtable) => new Launcher(host));

export function renderLauncher(host: AgentRoundtable, content: unknown): unknown {
  return launcherOf(host).render(content);
}
