import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { plural, type Translate } from '../../language/index.js';
import { createId } from '../../store/index.js';
import { adoptStyles } from '../shared/adopt-styles.js';
import { keepTypingInside } from '../shared/keep-typing-inside.js';
import { isComposing } from '../shared/keyboard.js';
import { LanguageController } from '../shared/language-controller.js';
import { toggleMenu } from '../shared/menu.js';
import { themeStyles } from '../shared/theme.styles.js';
import type { ListElement } from './list-element.js';
import { styles } from './conversation-list.styles.js';
import { formatTime } from './format-time.js';
import { keepFocus } from './keep-focus.js';
import { RoundtableLink } from './link.js';
import type { Entry, Shelf } from './shelf.js';
import { strings } from './strings.js';

const ROWS_AT_ONCE = 100;

class ListView {
  readonly #list: ListElement;
  readonly #link: RoundtableLink;
  readonly #language: LanguageController;
  #rowCount = ROWS_AT_ONCE;
  #renamingId?: string;

  constructor(list: ListElement) {
    this.#list = list;
    this.#link = new RoundtableLink(list);
    this.#language = new LanguageController(list);
    keepTypingInside(list);
    keepFocus(list);
    for (const sheet of [themeStyles, styles]) adoptStyles(list.renderRoot as ShadowRoot, sheet);
  }

  get #currentId(): string | undefined {
    return this.#link.roundtable?.store.id;
  }

  render(): unknown {
    const { roundtable, shelf } = this.#link;
    const t = this.#language.choose(roundtable?.strings);
    if (!t) return nothing;
    if (!shelf) return html`<p class="hint">${roundtable ? t(strings.noStorage) : t(strings.noRoundtable)}</p>`;
    const { entries, isSearching } = shelf;
    const showMore = async (): Promise<void> => {
      const shown = Math.min(entries.length, this.#rowCount);
      this.#rowCount += ROWS_AT_ONCE;
      if (shelf.hasMore && entries.length < this.#rowCount) await shelf.readMore();
      await this.#focus(`li:nth-child(${shown + 1}) .open`);
    };
    return html`<nav aria-label=${t(strings.label)}>
      <button part="new" @click=${() => this.#create(shelf)}>${t(strings.create)}</button>
      <input
        part="search"
        type="search"
        aria-label=${t(strings.search)}
        placeholder=${t(strings.search)}
        .value=${shelf.query}
        @input=${(event: Event) => shelf.search((event.target as HTMLInputElement).value)}
      />
      <div class="rows">
        <ul aria-busy=${isSearching}>
          ${repeat(
            entries.slice(0, this.#rowCount),
            ({ id }) => id,
            (entry) => this.#renderEntry(entry, shelf, t),
          )}
        </ul>
        ${entries.length > this.#rowCount || shelf.hasMore ? html`<button class="quiet" @click=${showMore}>${t(strings.showMore)}</button>` : nothing}
        <p class="hint" role="status">
          ${entries.length > 0 ? nothing : isSearching ? t(strings.searching) : t(strings.noMatches)}
        </p>
      </div>
      <div aria-live="polite">${this.#renderNotice(shelf, t)}</div>
    </nav>`;
  }

  #renderEntry(entry: Entry, shelf: Shelf, t: Translate): TemplateResult {
    const { id, activity, updatedAt, handover } = entry;
    const length = entry.length - (entry.deletedCount ?? 0);
    if (id === this.#renamingId) return this.#renderRenaming(entry, shelf, t);
    const title = entry.title || t(strings.untitled);
    const size = length ? t(plural(strings.messages, length), length) : t(strings.noMessages);
    const isCurrent = id === this.#currentId;
    return html`<li data-id=${id}>
      <button
        class="open"
        part=${isCurrent ? 'conversation current' : 'conversation'}
        aria-current=${isCurrent}
        @click=${() => this.#link.open(id)}
      >
        <bdi class="title">${title}</bdi>
        <small class=${activity ? 'busy' : nothing}>
          ${activity ? t(strings[activity]) : [size, formatTime(updatedAt, t.locale)].filter(Boolean).join(' · ')}
        </small>
        ${handover ? html`<small class=${handover.kind} part="handover">${t(handover.kind === 'called' ? strings.called : strings.takenOver)}</small>` : nothing}
      </button>
      ${shelf.mayManage(entry) ? this.#renderMenuButton(entry, title, shelf, t) : nothing}
    </li>`;
  }

  #renderMenuButton(entry: Entry, title: string, shelf: Shelf, t: Translate): TemplateResult {
    const items = [
      { label: t(strings.rename), choose: () => this.#startRenaming(entry.id) },
      { label: t(strings.delete), choose: () => void this.#remove(entry, shelf) },
    ];
    return html`<button
      class="more quiet"
      part="more"
      aria-haspopup="menu"
      aria-expanded="false"
      aria-label=${t(strings.more, title)}
      @click=${(event: Event) => toggleMenu(event.currentTarget as HTMLButtonElement, title, items)}
    ></button>`;
  }

  #renderRenaming({ id, title }: Entry, shelf: Shelf, t: Translate): TemplateResult {
    const end = (typed: string): void => {
      if (this.#renamingId !== id) return;
      this.#renamingId = undefined;
      if (typed.trim() && typed !== title) void shelf.rename(id, typed);
      this.#list.requestUpdate();
    };
    const handleKey = (event: KeyboardEvent): void => {
      if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
      // Escape would also close a dialog that the list is in.
      event.preventDefault();
      event.stopPropagation();
      end(event.key === 'Enter' ? (event.target as HTMLInputElement).value : '');
      void this.#focusEntry(id);
    };
    return html`<li>
      <input
        class="rename"
        dir="auto"
        maxlength="60"
        aria-label=${t(strings.title)}
        .defaultValue=${title}
        @keydown=${handleKey}
        @blur=${(event: Event) => end((event.target as HTMLInputElement).value)}
      />
    </li>`;
  }

  #renderNotice(shelf: Shelf, t: Translate): TemplateResult | typeof nothing {
    if (!shelf.notice) return nothing;
    const { deleted } = shelf.notice;
    const values = deleted === undefined ? [] : [deleted || t(strings.untitled)];
    const undo = async (): Promise<void> => {
      const id = await shelf.undo();
      if (!id) return this.#focus('.undo');
      this.#link.open(id);
      return this.#focusEntry(id);
    };
    const dismiss = (): void => {
      shelf.dismiss();
      void this.#focus('[part=new]');
    };
    return html`<div class="notice" part="notice">
      <span>${t(shelf.notice.text, ...values)}</span>
      <div>
        ${shelf.notice.undo ? html`<button class="undo" @click=${undo}>${t(strings.undo)}</button>` : nothing}
        <button class="quiet" @click=${dismiss}>${t(strings.dismiss)}</button>
      </div>
    </div>`;
  }

  #create(shelf: Shelf): void {
    void shelf.search('');
    const store = this.#link.roundtable?.store;
    const isUnused = store && !store.$title.get() && store.$messages.get().length + store.$waiting.get().length === 0;
    if (!isUnused) this.#link.open(createId());
  }

  #startRenaming(id: string): void {
    this.#renamingId = id;
    void this.#focus('.rename').then(() => this.#list.renderRoot.querySelector<HTMLInputElement>('.rename')?.select());
  }

  async #remove(entry: Entry, shelf: Shelf): Promise<void> {
    if (!(await shelf.remove(entry))) return;
    if (entry.id === this.#currentId)
      this.#link.open(shelf.entries.find(({ id }) => id !== entry.id)?.id ?? createId());
    await this.#focus('.undo');
  }

  #focusEntry(id: string): Promise<void> {
    return this.#focus(`[data-id="${CSS.escape(id)}"] .open`);
  }

  async #focus(selector: string): Promise<void> {
    this.#list.requestUpdate();
    await this.#list.updateComplete;
    this.#list.renderRoot.querySelector<HTMLElement>(selector)?.focus();
  }
}

/** Brings a list to life, and returns what renders it. */
export function createView(list: ListElement): () => unknown {
  const view = new ListView(list);
  return () => view.render();
}
