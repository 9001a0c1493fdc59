import { html, render, type LitElement, type ReactiveController } from 'lit';
import { mentionedIds } from '../../../core/index.js';
import { adoptStyles } from '../../shared/adopt-styles.js';
import type { Extras, PanelContext } from '../panel-context.js';
import { strings as panelStrings } from '../strings.js';
import { toggleAddMenu } from './extras/add-menu.js';
import { composerStyles } from './extras/composer.styles.js';
import { renderDebatePause } from './extras/debate.js';
import { Mentions } from './extras/mentions.js';
import { toggleMessageMenu } from './extras/message-menu.js';
import { toggleMoreMenu } from './extras/more-menu.js';
import { outboxOf } from './extras/outbox.js';
import { toggleRunMenu } from './extras/run-menu.js';
import { renderRunBar, renderRunEnd } from './extras/run-status.js';
import { strings } from './extras/strings.js';
import { runStyles } from './extras/run.styles.js';
import { viewStyles } from './extras/view.styles.js';
import { renderHeld, renderTray } from './extras/tray.js';
import { namesOf } from './parts/marks.js';

/** What each button opens, by its part name. */
const OPENERS: Record<string, (panel: PanelContext, button: HTMLButtonElement) => void> = {
  add: toggleAddMenu,
  'run-menu': toggleRunMenu,
  actions: toggleMessageMenu,
  more: toggleMoreMenu,
};

/** A browser repeats `dragover` at least this often, and does not reliably say when a drag has left. */
const DRAG_PULSE_MS = 400;

const box = (className = ''): HTMLElement => Object.assign(document.createElement('div'), { className });

/** Everything that a panel can do beyond a plain exchange. It renders with the panel, into boxes of its own. */
class PanelExtras implements Extras, ReactiveController {
  readonly #panel: PanelContext;
  readonly #frame: HTMLElement;
  readonly #mentions: Mentions;
  readonly #tray = box('tray');
  readonly #runBar = box();
  readonly #runEnd = Object.assign(box(), { ariaLive: 'polite' });
  #runBarHadFocus = false;
  #dragTimer?: ReturnType<typeof setTimeout>;

  constructor(panel: PanelContext) {
    const { root } = panel;
    this.#panel = panel;
    for (const styles of [composerStyles, runStyles, viewStyles]) adoptStyles(root, styles);
    this.#frame = root.querySelector('[part=composer-box]') as HTMLElement;
    this.#frame.prepend(this.#tray);
    root.querySelector('.notices')?.before(this.#runBar);
    root.querySelector('.rows')?.after(this.#runEnd);
    this.#mentions = new Mentions(panel, this.#frame);
    (root.host as LitElement).addController(this);
    panel.requestUpdate();
  }

  get hasFiles(): boolean {
    const { read, store } = this.#panel;
    return !!read(store.$settings).draftFiles?.length || read(outboxOf(store).$reading);
  }

  get hint(): string | undefined {
    const { read, store, t } = this.#panel;
    const draft = read(store.$draft);
    const to = read(store.$settings).draftTo;
    const ids = to && (draft.trim() || this.hasFiles) ? to.slice(0, 1) : mentionedIds(draft, read(store.$agents));
    return ids.length ? t(panelStrings.next, namesOf(ids, this.#panel)) : undefined;
  }

  send(text: string): Promise<void> {
    return outboxOf(this.#panel.store).send(text);
  }

  handle(type?: string, target?: HTMLElement, files: readonly File[] = []): void {
    if (type === 'click') OPENERS[target?.getAttribute('part') ?? '']?.(this.#panel, target as HTMLButtonElement);
    if (type === 'input') this.#mentions.suggest();
    if (type === 'dragover' || type === 'drop') this.#showDropZone(type === 'dragover');
    if (files.length) void outboxOf(this.#panel.store).attach(files);
  }

  hostUpdate(): void {
    const panel = this.#panel;
    this.#runBarHadFocus = this.#runBar.contains(panel.root.activeElement);
    render(renderTray(panel), this.#tray);
    render(html`${renderDebatePause(panel)}${renderRunBar(panel)}`, this.#runBar);
    render(renderRunEnd(panel), this.#runEnd);
    this.#mentions.follow(panel.store.$draft.get());
  }

  hostUpdated(): void {
    const { root, store } = this.#panel;
    root.querySelectorAll('[part=waiting]').forEach((element, index) => {
      const message = store.$waiting.get()[index];
      const held = element.querySelector<HTMLElement>('.held') ?? element.insertBefore(box('held'), element.firstChild);
      if (message) render(renderHeld(message, this.#panel), held);
    });
    if (this.#runBarHadFocus && !root.activeElement) this.#recoverFocus();
  }

  /** Focusing lays the panel out without the bar. That moves the thread, and must not be taken for the reader's doing. */
  #recoverFocus(): void {
    const { root, thread } = this.#panel;
    root.querySelector<HTMLElement>('[part=run-menu]')?.focus({ preventScroll: true });
    thread.look();
  }

  #showDropZone(shown: boolean): void {
    clearTimeout(this.#dragTimer);
    if (!shown) return this.#frame.removeAttribute('data-drop');
    this.#frame.dataset.drop = this.#panel.t(strings.dropHere);
    this.#dragTimer = setTimeout(() => this.#showDropZone(false), DRAG_PULSE_MS);
  }
}

/** Gives a panel its extras, and hands them the event that called for them. */
export function extend(panel: PanelContext, type?: string, target?: HTMLElement, files?: readonly File[]): void {
  ((panel.extras ??= new PanelExtras(panel)) as PanelExtras).handle(type, target, files);
}
