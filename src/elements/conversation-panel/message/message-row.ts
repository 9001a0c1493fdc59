import { render } from 'lit';
import { contentOf, partsOf, type Message, type Part } from '../../../core/index.js';
import { setAgentColor } from '../../shared/avatar.js';
import { hasSameFields } from '../../shared/same-fields.js';
import type { PanelContext } from '../panel-context.js';
import { isHidden } from '../places/views.js';
import { Content } from './content.js';
import { renderMessage, renderReplaced } from './message.js';
import type { RowState } from './row-state.js';

/** One message on screen. While it streams, its tokens reach its content and nothing else. */
export class MessageRow {
  readonly element = document.createElement('div');
  readonly #panel: PanelContext;
  readonly #content: Content;
  #state!: RowState;
  #unlisten?: () => void;
  #released = true;
  /** What shows the page's own component, where that stands in for the whole message. */
  #replacement?: HTMLElement;
  /** The first token of each part is painted on the next frame. */
  #partsShown = 0;

  constructor(panel: PanelContext) {
    this.#panel = panel;
    this.#content = new Content(panel, () => this.#released || this.#drawContent());
    this.element.className = 'row';
  }

  get message(): Message {
    return this.#state.message;
  }

  update(state: RowState): void {
    const old = this.#released ? undefined : this.#state;
    if (hasSameFields(state, old)) return;
    this.#state = state;
    setAgentColor(this.element, state.agent ?? state.message);
    if (state.message !== old?.message) {
      this.release();
      this.#released = false;
      const isStreaming = state.message.status === 'streaming';
      if (isStreaming) this.#listen();
      // Saving a growing reply renews its record, which is no reason for a frame out of turn.
      if (isStreaming && old?.message.status === 'streaming') this.#panel.pacer.request(this.#drawLive, false);
      else this.#drawContent();
    } else if (state.refusals !== old.refusals) this.#drawContent();
    this.#drawFrame();
  }

  /** For a change that its state does not show, such as a new extension. */
  redraw(): void {
    if (this.#released) return;
    this.#drawContent();
    this.#drawFrame();
  }

  /** Stops following the reply until the next `update`. */
  release(): void {
    this.#released = true;
    this.#unlisten?.();
    this.#unlisten = undefined;
    this.#panel.pacer.cancel(this.#drawLive);
  }

  #listen(): void {
    const { store, pacer } = this.#panel;
    this.#unlisten = store.liveParts(this.message.id).listen((parts) => {
      pacer.request(this.#drawLive, parts.length > this.#partsShown);
    });
  }

  readonly #drawLive = (): void => {
    const parts = this.#parts;
    const [shown, replacement] = [this.#partsShown, this.#replacement];
    this.#partsShown = parts.length;
    if (!this.#replace(parts)) this.#content[replacement ? 'show' : 'grow'](this.message, parts);
    // Around a replacement, the frame shows the calls that wait for an approval.
    const mayAsk = replacement && parts.some(({ type }) => type === 'tool');
    if (parts.length !== shown || replacement !== this.#replacement || mayAsk) this.#drawFrame();
  };

  get #parts(): readonly Part[] {
    const { message } = this;
    return message.status === 'streaming' ? this.#panel.store.liveParts(message.id).get() : partsOf(message);
  }

  /** Returns whether the page's own component shows the message. */
  #replace(parts: readonly Part[]): boolean {
    const { outlets } = this.#panel;
    const isLive = outlets.replacesMessages && this.message.status === 'streaming';
    const message = isLive ? { ...this.message, ...contentOf(parts) } : this.message;
    this.#replacement = outlets.show('message', { message });
    return !!this.#replacement;
  }

  #drawContent(): void {
    const parts = this.#parts;
    this.#partsShown = parts.length;
    if (!this.#replace(parts)) this.#content.show(this.message, parts);
  }

  #drawFrame(): void {
    const thinking = this.message.status === 'streaming' && !this.#partsShown;
    const hidden = isHidden(this.#panel, this.message);
    this.element.classList.toggle('closed', hidden);
    if (this.#replacement) {
      render(
        renderReplaced(this.#state, { component: this.#replacement, parts: this.#parts, hidden }, this.#panel),
        this.element,
      );
      return;
    }
    const context = { content: this.#content.element, thinking, hidden, current: () => this.message };
    render(renderMessage(this.#state, context, this.#panel), this.element);
  }
}
