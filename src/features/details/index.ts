import { css, html, nothing, type TemplateResult } from 'lit';
import type { Health, Message } from '../../core/index.js';
import { formatCost, formatTokens, renderIcon, stateFor } from '../../elements/index.js';
import type { Translate } from '../../language/index.js';
import { OnDemand } from '../../loading/index.js';
import type { Extension, Panel } from '../../setup/index.js';
import { strings } from './strings.js';

/** Under this score of our own measure, the agents have little new to say. */
const REPEATING = 40;
const INFO_ICON = 'M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17zM12 11v5M12 7.8v.1';

const figures = new OnDemand(() => import('./figures/index.js'));
const showFigures = async (panel: Panel): Promise<void> => (await figures.require()).showDetails(panel);

/** The ids of the replies whose details the person has opened. */
const openedIn = stateFor((_: Panel) => new Set<string>());

/** Models, tokens, cost and health: what matters under the composer, and the rest one step away. */
export const details: Extension = {
  name: 'details',
  shownIn: ['full'],
  styles: css`
    meter {
      width: 3.2em;
      height: 0.9em;
      vertical-align: -0.1em;
    }
    .facts > button {
      min-height: 24px;
      padding: 0 0.2em;
      font-size: 1em;
    }
  `,
  conversationActions: [{ label: strings.details, run: showFigures }],
  views: { status: renderTotals, messageTools: (panel, { message }) => renderReplyDetails(message, panel) },
};

function renderTotals(panel: Panel): TemplateResult | undefined {
  const { store, read, attempt, t } = panel;
  const cost = formatCost(read(store.$usage), t);
  const health = read(store.$health);
  if (!cost && !health) return undefined;
  const total = html`<button class="quiet" aria-haspopup="dialog" @click=${() => attempt(() => showFigures(panel))}>
    ${t(strings.cost)} <span part="cost">${cost}</span>
  </button>`;
  return html`${health && renderHealth(health, t)}${cost ? total : nothing}`;
}

function renderHealth({ score, local }: Health, t: Translate): unknown {
  if (local) return score < REPEATING ? html`<span part="health">${t(strings.repeating)}</span>` : nothing;
  return html`<span part="health">
    ${t(strings.health)}
    <meter aria-hidden="true" max="100" low="35" high="65" optimum="100" value=${score}></meter>
    ${Math.round(score).toLocaleString(t.locale)}
  </span>`;
}

function renderReplyDetails({ id, model, usage }: Message, panel: Panel): unknown {
  const { t } = panel;
  if (!model && !usage?.inputTokens && !usage?.outputTokens && !usage?.cost) return undefined;
  const opened = openedIn(panel);
  const toggle = (): void => {
    if (!opened.delete(id)) opened.add(id);
    panel.redrawMessage(id);
  };
  // As a value, the model is kept from reordering the figures beside it in a right-to-left line.
  const facts = (): string =>
    [model && t('{name}', model), formatTokens(usage, t), formatCost(usage, t)].filter(Boolean).join(' · ');
  const label = t(strings.aboutReply);
  return html`<button
      class="icon quiet"
      part="message-tool"
      aria-label=${label}
      title=${label}
      aria-expanded=${opened.has(id)}
      @click=${toggle}
    >
      ${renderIcon(INFO_ICON)}
    </button>
    ${opened.has(id) ? html`<small part="details">${facts()}</small>` : nothing}`;
}
