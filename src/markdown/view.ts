import type { Links } from 'marked';
import { BlockStream } from './block-stream.js';
import { parseBlocks, type Block, type OnDefinition } from './blocks.js';
import type { Context, MarkdownOptions } from './context.js';
import { copyCode } from './copy.js';
import { drawBlocks } from './draw-blocks.js';
import { patch, type Mounted } from './patch.js';

const LABELS = { copy: 'Copy', copied: 'Copied', loadImage: 'Load image', task: 'Task' };

const normalise = (text: string): string => text.replace(/\r\n?/g, '\n').replace(/\ufeff/g, '');

/** Shows Markdown in `container`, which it owns, while the text arrives. It never reads layout. */
export class MarkdownView {
  readonly #container: HTMLElement;
  readonly #context: Context;
  readonly #mounted: Mounted[] = [];
  readonly #clickedImages = new Set<string>();
  /** The labels that text has asked for. Only defining one of these changes what is already drawn. */
  readonly #wantedLabels = new Set<string>();
  #links: Links = Object.create(null);
  #stream?: BlockStream;
  #root?: Block;
  #text = '';
  #open = false;

  constructor(container: HTMLElement, options: MarkdownOptions = {}) {
    this.#container = container;
    this.#context = {
      labels: { ...LABELS, ...options.labels },
      links: new Proxy({}, { get: (_, label: string) => this.#lookUp(label) }),
      revision: 0,
      cache: new Map(),
      showsImage: (href) => this.#clickedImages.has(href) || !!options.allowsImage?.(new URL(href)),
      redraw: () => {
        this.#forget();
        this.#draw();
      },
    };
    container.classList.add('markdown');
    container.addEventListener('click', (event) => this.#handleClick(event));
  }

  /** `text` is the whole text so far. It is cheapest when it extends the last one, but may be anything. */
  update(text: string, done: boolean): void {
    if (text.slice(0, this.#text.length) !== this.#text) {
      this.#stream = undefined;
      this.#links = Object.create(null);
      this.#forget();
    }
    if (done) {
      this.#stream = undefined;
      this.#root = parseBlocks(normalise(text), this.#define);
    } else {
      const seen = this.#stream ? this.#text.length : 0;
      const splitsLineEnd = text[seen - 1] === '\r' && text[seen] === '\n';
      this.#stream ??= new BlockStream(this.#define);
      this.#root = this.#stream.append(normalise(text.slice(seen + +splitsLineEnd)));
    }
    this.#text = text;
    this.#open = !done;
    this.#draw();
  }

  readonly #define: OnDefinition = (definition) => {
    const { tag, raw } = definition;
    const known = this.#links[tag] as typeof definition | undefined;
    // The first definition wins, but its title may arrive a line later.
    if (known && (known.title || !definition.title || !raw.startsWith(known.raw))) return;
    this.#links[tag] = definition;
    if (this.#wantedLabels.has(tag)) this.#forget();
  };

  #lookUp(label: string): Links[string] | undefined {
    this.#wantedLabels.add(label);
    return this.#links[label];
  }

  #forget(): void {
    this.#context.revision++;
    this.#context.cache.clear();
    this.#wantedLabels.clear();
  }

  #draw(): void {
    if (this.#root) patch(this.#container, this.#mounted, drawBlocks(this.#root, this.#context, this.#open));
  }

  #handleClick(event: Event): void {
    const button = (event.target as Element).closest('button');
    if (!button || !this.#container.contains(button)) return;
    // An image's button may stand inside a link.
    event.preventDefault();
    const { image } = button.dataset;
    if (!image) return void copyCode(button, this.#context.labels);
    this.#clickedImages.add(image);
    this.#context.redraw();
  }
}
