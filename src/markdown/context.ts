import type { Links } from 'marked';
import type { Translate } from '../language/index.js';
import type { Shape } from './patch.js';

/** What a number in brackets can stand for. */
export interface Source {
  url?: string;
  title?: string;
}

export interface MarkdownOptions {
  /** The origins whose images load without a click, as `isFromOrigins` reads them. By default none. */
  imageOrigins?(): string;
  /** Translates the words on its buttons. */
  t?: Translate;
  /** Custom elements by language. One takes the place of a closed fence of its language, and gets the text as `code`. */
  readonly fences?: Readonly<Record<string, { element: string }>>;
}

/** What drawing needs to know besides the text. */
export interface Context extends Pick<MarkdownOptions, 'imageOrigins'> {
  t: Translate;
  links: Links;
  sources: readonly Source[];
  /** Goes up when finished blocks have to be drawn again. */
  revision: number;
  /** Finished inline text, by its source. */
  cache: Map<string, Shape[]>;
  clickedImages: Set<string>;
  fenceElement(language: string): string | undefined;
  /** The names of fence elements that the page has yet to define. */
  awaitedElements: Set<string>;
  redraw(): void;
}

export function cached({ cache }: Context, key: string, draw: () => Shape[]): Shape[] {
  const shapes = cache.get(key) ?? draw();
  cache.set(key, shapes);
  return shapes;
}
