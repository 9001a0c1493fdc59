import { css, LitElement, nothing, type PropertyValues } from 'lit';
import type { Strings, Translate } from '../../language/index.js';
import { TextBody } from '../conversation-panel/message/text-body.js';
import { markdown } from '../conversation-panel/on-demand.js';
import { Pacer } from '../conversation-panel/thread/pacer.js';
import { $fences } from '../shared/fences.js';
import { LanguageController } from '../shared/language-controller.js';
import { themeStyles } from '../shared/theme.styles.js';

const styles = css`
  :host {
    color: inherit;
    font: inherit;
  }
  .plain {
    white-space: pre-wrap;
  }
`;

/** One for all, so that several growing texts share their frames. */
const pacer = new Pacer();

/**
 * Shows Markdown as a reply shows it, in the font and the colour of the text around it.
 *
 * @tag chat-markdown
 * @attr text - The Markdown. While it grows, set the whole text so far.
 * @attr streaming - More text may follow, so markup that is not closed yet shows as if it were.
 * @attr image-origins - Origins whose images load without a click, parted by spaces. `self` is the page's; `*` is any.
 * @csspart body - The rendered text.
 */
export class ChatMarkdown extends LitElement {
  static override styles = [themeStyles, styles];
  static override properties = {
    text: {},
    streaming: { type: Boolean },
    imageOrigins: { attribute: 'image-origins' },
    strings: { attribute: false },
  };

  declare text?: string | null;
  declare streaming?: boolean;
  declare imageOrigins?: string | null;
  /** Replacements for the English texts on its buttons. */
  declare strings?: Strings;

  readonly #language = new LanguageController(this);
  #shown?: { body: TextBody; t: Translate };
  #unlisten?: () => void;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#unlisten = $fences.subscribe(this.#redraw);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#unlisten?.();
  }

  protected override async scheduleUpdate(): Promise<void> {
    if (this.text && markdown.pending) await markdown.load();
    else if (this.streaming && this.hasUpdated) await new Promise<void>((resolve) => pacer.request(resolve, false));
    await super.scheduleUpdate();
  }

  protected override shouldUpdate(): boolean {
    return !!this.#language.choose(this.strings);
  }

  protected override update(changed: PropertyValues): void {
    // What is drawn already would keep its words, its images and its fences.
    const isOutdated = this.#shown?.t !== this.#language.t || this.#shown?.body.isOutdated;
    if (isOutdated || changed.has('imageOrigins')) this.#shown = undefined;
    super.update(changed);
  }

  protected override render(): unknown {
    if (!this.text) return nothing;
    const t = this.#language.t as Translate;
    const { body } = (this.#shown ??= { t, body: this.#createBody(t) });
    markdown.need(this.#redraw);
    body.showMarkdown(String(this.text), !this.streaming);
    return body.element;
  }

  #createBody(t: Translate): TextBody {
    return new TextBody({
      t,
      root: this.renderRoot as ShadowRoot,
      imageOrigins: () => this.imageOrigins ?? '',
      get fences() {
        return $fences.get();
      },
    });
  }

  readonly #redraw = (): void => this.requestUpdate();
}

declare global {
  interface HTMLElementTagNameMap {
    'chat-markdown': ChatMarkdown;
  }
}
