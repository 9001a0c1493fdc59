import type { CSSResult } from 'lit';

/** A module that is fetched at its first use, and that the panel can do without. */
export class OnDemand<Module> {
  module?: Module;
  /** Whether the last attempt failed. `load` tries again. */
  failed = false;
  readonly #import: () => Promise<Module>;
  #loading?: Promise<Module | undefined>;

  constructor(importModule: () => Promise<Module>) {
    this.#import = importModule;
  }

  get pending(): boolean {
    return !this.module && !this.failed;
  }

  /** Never rejects. */
  load(): Promise<Module | undefined> {
    return (this.#loading ??= this.#import().then(
      (module) => (this.module = module),
      () => {
        this.failed = true;
        return (this.#loading = undefined);
      },
    ));
  }
}

/** Adds the styles of a module that was loaded on demand. */
export function adopt(root: ShadowRoot, { styleSheet }: CSSResult): void {
  if (styleSheet && !root.adoptedStyleSheets.includes(styleSheet)) root.adoptedStyleSheets.push(styleSheet);
}

export const markdown = new OnDemand(() => import('../../markdown/index.js'));
export const richParts = new OnDemand(() => import('./lazy/rich-parts.js'));
export const menu = new OnDemand(() => import('./lazy/menu.js'));
