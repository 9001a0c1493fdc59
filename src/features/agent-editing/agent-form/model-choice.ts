import { html, nothing, render } from 'lit';
import type { Adapter, Agent } from '../../../core/index.js';
import { adapterOf } from '../../../elements/index.js';
import type { Roster } from '../../../setup/index.js';
import { describeRoute, isSameRoute, routesOf, type Route } from './routes.js';
import { strings } from './strings.js';

/** The form's fields for the backend and the model. Any model can be typed, and those of the backend are suggested. */
export class ModelChoice {
  readonly nodes = document.createDocumentFragment();
  route: Route;
  readonly #options = { renderBefore: this.nodes.appendChild(document.createComment('')) };
  readonly #roster: Roster;
  readonly #agent?: Agent;
  readonly #routes: Route[];
  /** Absent where the backend failed to list them. */
  #models?: readonly string[] = [];
  #request?: AbortController;

  constructor(roster: Roster, agent?: Agent) {
    this.#roster = roster;
    this.#agent = agent;
    this.#routes = routesOf(roster.store, agent);
    this.route = this.#routes.find((route) => !agent || isSameRoute(route, agent)) ?? {};
    this.#draw();
  }

  followWhileOpen(dialog: HTMLDialogElement): void {
    dialog.addEventListener('close', () => this.#request?.abort());
    void this.#listModels();
  }

  get #adapter(): Adapter | undefined {
    return adapterOf(this.route, this.#roster.store);
  }

  async #listModels(): Promise<void> {
    this.#request?.abort();
    const { signal } = (this.#request = new AbortController());
    try {
      const models = await this.#adapter?.listModels?.({ endpoint: this.route.endpoint, signal });
      if (!signal.aborted) this.#models = models ?? [];
    } catch (error) {
      if (signal.aborted) return;
      console.warn('The backend did not list its models.', error);
      this.#models = undefined;
    }
    this.#draw();
  }

  readonly #choose = ({ target }: Event): void => {
    const { selectedIndex, form } = target as HTMLSelectElement;
    this.route = this.#routes[selectedIndex] ?? {};
    this.#models = [];
    // One backend does not know another's models.
    (form?.elements.namedItem('model') as HTMLInputElement).value = '';
    this.#draw();
    void this.#listModels();
  };

  #draw(): void {
    const { t } = this.#roster;
    const backends = html`<label>
      <span>${t(strings.backend)}</span>
      <select name="backend" @change=${this.#choose}>
        ${this.#routes.map(
          (route) =>
            html`<option ?selected=${route === this.route}>
              ${describeRoute(route) || t(strings.sharedBackend)}
            </option>`,
        )}
      </select>
    </label>`;
    const fields = html`${this.#routes.length > 1 ? backends : nothing}
      <label>
        <span>${t(strings.model)}</span>
        <input
          name="model"
          list="models"
          autocapitalize="off"
          autocomplete="off"
          placeholder=${this.#adapter?.model || t(strings.modelHint)}
          .value=${this.#agent?.model ?? ''}
        />
      </label>
      <datalist id="models">${this.#models?.map((model) => html`<option value=${model}></option>`)}</datalist>
      ${this.#models ? nothing : html`<small role="status">${t(strings.modelsMissing)}</small>`}`;
    render(fields, this.nodes, this.#options);
  }
}
