import { fill } from '../language/index.js';
import { BlockStream } from './block-stream.js';
import { parseBlocks, type Block } from './blocks.js';
import type { Context, MarkdownOptions, Source } from './context.js';
import { copyCode } from './copy.js';
import { Definitions } from './definitions.js';
import { drawBlocks } from './draw-blocks.js';
import { goToNote } from './footnotes.js';
import { showImage } from './image.js';
import { patch, type Mounted } from './patch.js';
import { appendWords } from './plain-words.js';
import { keepDrawn } from './reuse.js';

/** Also rids the text of the invisible characters that the parser uses as marks. */
const normalise = (text: string): string => text.replace(/\r\n?|\v/g, '\n').replace(/[\ufeff\ufdd0-\ufdd3]/g, '');

/** Shows Markdown in `container`, which it owns, while the text arrives. It never reads layout. */
export class MarkdownView {
  readonly #container: HTMLElement;
  readonly #context: Context;
  readonly #mounted: Mounted[] = [];
  readonly #definitions = new Definitions();
  #stream?: BlockStream;
  /** How much of the text the stream has been given. */
  #streamed = 0;
  #root?: Block;
  #text = '';
  #open = false;

  constructor(container: HTMLElement, options: MarkdownOptions = {}) {
    this.#container = container;
    this.#context = {
      t: options.t ?? fill,
      links: this.#definitions.links,
      sources: [],
      revision: 0,
      cache: new Map(),
      imageOrigins: options.imageOrigins,
      fenceElement: (language) =>
        Object.entries(options.fences ?? {}).find(([name]) => name.toLowerCase() === language.toLowerCase())?.[1]
          .element,
      awaitedElements: new Set(),
      clickedImages: new Set(),
      redraw: () => {
        this.#forget('');
        this.#draw();
      },
    };
    container.classList.add('markdown');
    container.addEventListener('click', (event) => this.#handleClick(event));
  }

  /** `text` is the whole text so far. It is cheapest when it extends the last one, but may be anything. */
  update(text: string, done: boolean): void {
    if (text === this.#text && done !== this.#open) return;
    if (text.slice(0, this.#text.length) !== this.#text) {
      this.#stream = undefined;
      this.#definitions.clear();
      this.#forget('');
    }
    const isShown = !done && this.#appendWords(text);
    if (!isShown) {
      const root = done ? this.#finish(text) : this.#extend(text);
      keepDrawn(root, this.#root);
      this.#root = root;
    }
    if (this.#definitions.takeChange()) this.#forget(']');
    this.#text = text;
    this.#open = !done;
    if (!isShown) this.#draw();
  }

  /** From now on "[1]" leads to the first of these. For one with no address it is a button with `data-source="1"`. */
  cite(sources: readonly Source[]): void {
    if (JSON.stringify(sources) === JSON.stringify(this.#context.sources)) return;
    this.#context.sources = sources;
    this.#forget(']');
    this.#draw();
  }

  /** Parses the whole text afresh, so the result never depends on how it was cut. What was drawn is reused. */
  #finish(text: string): Block {
    this.#stream = undefined;
    this.#definitions.clear();
    return parseBlocks(normalise(text), false, this.#definitions.add);
  }

  #appendWords(text: string): boolean {
    if (!this.#stream || !this.#root) return false;
    return appendWords(this.#root, this.#mounted, this.#text, normalise(text.slice(this.#text.length)));
  }

  #extend(text: string): Block {
    const seen = this.#stream ? this.#streamed : 0;
    this.#streamed = text.length;
    const splitsLineEnd = text[seen - 1] === '\r' && text[seen] === '\n';
    this.#stream ??= new BlockStream(this.#definitions.add);
    return this.#stream.append(normalise(text.slice(seen + +splitsLineEnd)));
  }

  /** Has finished blocks drawn again, parsing anew only the text that contains `clue`. */
  #forget(clue: string): void {
    const { cache } = this.#context;
    for (const source of cache.keys()) if (source.includes(clue)) cache.delete(source);
    this.#context.revision++;
  }

  #draw(): void {
    if (this.#root) patch(this.#container, this.#mounted, drawBlocks(this.#root, this.#context, this.#open));
  }

  #handleClick(event: Event): void {
    // Buttons inside the page's own elements have no such mark.
    const button = (event.target as Element).closest<HTMLElement>(
      'button[data-image], button[data-copy], button[data-marker]',
    );
    if (!button || !this.#container.contains(button)) return;
    // An image's button may stand inside a link.
    event.preventDefault();
    if (button.dataset.image) showImage(button, this.#context);
    else if (button.dataset.marker) goToNote(this.#container, button.dataset.marker);
    else void copyCode(button, this.#context.t);
  }
}
