import { css, html, type ReactiveController, type ReactiveElement } from 'lit';

/** Belongs among the host's styles. Any `height` that the page gives the host outweighs it. */
export const autoHeightStyles = css`
  :host(:state(probing)) {
    height: 1px;
  }
  .height-probe {
    height: inherit;
  }
`;

/** Belongs at the top level of the host's template. Being hidden, it reports its height as written, not in pixels. */
export const heightProbe = html`<i class="height-probe" hidden></i>`;

/**
 * Knows whether the page has set `height: auto`. CSS cannot tell that from no height at all, and a default height on the
 * host would keep a grid or a flex row from stretching it.
 */
export class AutoHeight implements ReactiveController {
  isSet = false;
  readonly #host: ReactiveElement;
  readonly #states: CustomStateSet;
  readonly #observer = new MutationObserver(() => this.#lookSoon());
  #frame = 0;

  constructor(host: ReactiveElement) {
    this.#host = host;
    this.#states = host.attachInternals().states;
    host.addController(this);
  }

  hostConnected(): void {
    this.#observer.observe(this.#host, { attributeFilter: ['style', 'class'] });
    addEventListener('resize', this.#lookSoon);
    addEventListener('load', this.#lookSoon);
    void this.#host.updateComplete.then(this.#lookSoon);
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
    removeEventListener('resize', this.#lookSoon);
    removeEventListener('load', this.#lookSoon);
  }

  readonly #lookSoon = (): void => {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#look());
  };

  #look(): void {
    const probe = this.#host.shadowRoot?.querySelector('.height-probe');
    if (!probe) return;
    this.#states.add('probing');
    const isSet = getComputedStyle(probe).height === 'auto';
    this.#states.delete('probing');
    if (isSet !== this.isSet) this.#host.requestUpdate();
    this.isSet = isSet;
  }
}
