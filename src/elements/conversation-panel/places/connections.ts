import type { ReactiveController } from 'lit';
import { containedIn, type Extension, type Panel, type PanelView } from '../../../setup/index.js';
import { removeStyles } from '../../shared/extension-styles.js';
import { extensionsIn } from '../../shared/extensions-in.js';

/** Connects each extension to a panel for as long as the one is registered and the other is on the page. */
export class Connections implements ReactiveController {
  readonly #panel: Panel;
  readonly #lifetimes = new Map<Extension, AbortController>();
  #view?: PanelView;

  constructor(panel: Panel) {
    this.#panel = panel;
  }

  hostUpdated(): void {
    const panel = this.#panel;
    if (!panel.host.isConnected) return;
    if (panel.view !== this.#view) this.hostDisconnected();
    this.#view = panel.view;
    const extensions = extensionsIn(panel);
    for (const [extension, lifetime] of this.#lifetimes) {
      if (extensions.includes(extension)) continue;
      lifetime.abort();
      removeStyles(extension, panel);
      this.#lifetimes.delete(extension);
    }
    for (const extension of extensions) {
      if (this.#lifetimes.get(extension)?.signal.aborted === false) continue;
      const lifetime = new AbortController();
      this.#lifetimes.set(extension, lifetime);
      containedIn(extension, () => extension.connect?.(panel, lifetime.signal));
    }
  }

  hostDisconnected(): void {
    for (const lifetime of this.#lifetimes.values()) lifetime.abort();
  }
}
