import type { Links } from 'marked';
import type { Shape } from './patch.js';

export interface MarkdownLabels {
  copy: string;
  copied: string;
  loadImage: string;
  /** The name of a task list's checkbox. */
  task: string;
}

export interface MarkdownOptions {
  /** Whether the image at `url` may load without a click. By default none may. */
  allowsImage?(url: URL): boolean;
  labels?: Partial<MarkdownLabels>;
}

/** What drawing needs to know besides the text. */
export interface Context {
  labels: MarkdownLabels;
  links: Links;
  /** Goes up when finished blocks have to be drawn again. */
  revision: number;
  /** Finished inline text and lines of code, by their source. */
  cache: Map<string, Shape[]>;
  showsImage(href: string): boolean;
  redraw(): void;
}

export function cached({ cache }: Context, key: string, draw: () => Shape[]): Shape[] {
  const shapes = cache.get(key) ?? draw();
  cache.set(key, shapes);
  return shapes;
}
