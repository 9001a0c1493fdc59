import type { MarkdownOptions, MarkdownView } from '../../../markdown/index.js';
import { isSame } from '../../../setup/index.js';
import { adoptStyles } from '../../shared/adopt-styles.js';
import { markdown } from '../on-demand.js';

/** The styles go into `root`. */
type Surroundings = MarkdownOptions & { readonly root: ShadowRoot };

/** One run of a message's text. Its nodes last from the first token for as long as the message is shown. */
export class TextBody {
  readonly element = document.createElement('div');
  readonly #surroundings: Surroundings;
  readonly #fences: MarkdownOptions['fences'];
  #view?: MarkdownView;
  #text = '';
  #done = false;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
    this.#fences = surroundings.fences;
    this.element.setAttribute('part', 'body');
  }

  showPlain(text: string): void {
    this.element.className = 'plain';
    this.element.dir = 'auto';
    if (text !== this.#text) this.element.textContent = this.#text = text;
  }

  /** What "[1]" and the like stand for, once there is Markdown. */
  cite(sources: Parameters<MarkdownView['cite']>[0]): void {
    this.#view?.cite(sources);
  }

  /** Whether the extensions have other elements for fenced code than when it was made. */
  get isOutdated(): boolean {
    return !isSame(this.#fences, this.#surroundings.fences);
  }

  /** Shows nothing while the renderer loads, and plain text if it cannot. */
  showMarkdown(text: string, done: boolean): void {
    const { module, failed } = markdown;
    if (!module) return this.showPlain(failed ? text : '');
    if (!this.#view) {
      this.showPlain('');
      adoptStyles(this.#surroundings.root, module.markdownStyles);
      this.element.className = 'markdown';
      this.element.removeAttribute('dir');
      this.#view = new module.MarkdownView(this.element, this.#surroundings);
    }
    if (text !== this.#text || done !== this.#done) this.#view.update(text, done);
    this.#text = text;
    this.#done = done;
  }
}
