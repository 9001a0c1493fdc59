import { css, html, nothing, type TemplateResult } from 'lit';
import type { Health } from '../../core/index.js';
import { formatCost, formatTokens } from '../../elements/index.js';
import type { Translate } from '../../language/index.js';
import { OnDemand } from '../../loading/index.js';
import type { Extension, Panel } from '../../setup/index.js';
import { strings } from './strings.js';

const figures = new OnDemand(() => import('./figures/index.js'));

/** Tokens, cost and health: the totals under the composer, and a dialog with them by agent and by round. */
export const details: Extension = {
  name: 'details',
  styles: css`
  meter {
    width: 3.2em;
    height: 0.9em;
    vertical-align: -0.1em;
  }
  `,
  conversationActions: [{ label: strings.details, run: async (panel) => (await figures.require()).showDetails(panel) }],
  views: { status: renderTotals },
};

function renderTotals({ store, read, t }: Panel): TemplateResult {
  const usage = read(store.$usage);
  const health = read(store.$health);
  return html`<span part="tokens">${formatTokens(usage, t) || nothing}</span>
    <span ?hidden=${!read(store.$messages).length}
      >${t(strings.cost)} <span part="cost">${formatCost(usage, t) || t(strings.unknown)}</span></span
    >
    ${health && renderHealth(health, t)}`;
}

function renderHealth({ score, local }: Health, t: Translate): TemplateResult {
  return html`<span part="health" title=${local ? t(strings.localHealthHint) : nothing}>
    ${local ? t(strings.localHealth) : t(strings.health)}
    <meter aria-hidden="true" max="100" low="35" high="65" optimum="100" value=${score}></meter>
    ${Math.round(score).toLocaleString(t.locale)}
  </span>`;
}
