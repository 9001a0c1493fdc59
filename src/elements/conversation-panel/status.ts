import { html, nothing, type TemplateResult } from 'lit';
import type { Health } from '../../core/types.js';
import { onDemand } from '../shared/on-demand.js';
import { formatCost, formatTokens } from './format.js';
import type { PanelContext } from './panel-context.js';
import { strings } from './strings.js';

export function renderNotices({ store, read }: PanelContext): TemplateResult {
  const notices = read(store.$notices).map(
    ({ kind, detail }) =>
      html`<div class="alert actions" part="notice">
        <span>${detail}</span>
        <button class="quiet" @click=${() => store.dismissNotice(kind)}>${strings.dismiss}</button>
      </div>`,
  );
  return html`<div class="notices" aria-live="polite">${notices}</div>`;
}

export function renderFooter(panel: PanelContext): TemplateResult {
  const { store, read } = panel;
  const usage = read(store.$usage);
  const health = read(store.$health);
  const save = read(store.$save);
  return html`<div class="footer" part="footer">
    <span>${read(store.$agents).length > 1 ? strings.round(read(store.$round)) : nothing}</span>
    <span part="tokens">${formatTokens(usage) || nothing}</span>
    <span>${strings.cost} <span part="cost">${formatCost(usage) || strings.unknown}</span></span>
    ${health ? renderHealth(health) : nothing}
    <span class="save ${save}" part="save">${strings.save[save]}</span>
    <button
      class="more quiet"
      part="more"
      aria-label=${strings.more}
      aria-expanded="false"
      @click=${() => onDemand(store, import('./lazy/menu.js'), ({ toggleMenu }) => toggleMenu(panel))}
    ></button>
    <div class="menu"></div>
  </div>`;
}

function renderHealth({ score, local }: Health): TemplateResult {
  return html`<span part="health" title=${local ? strings.localHealthHint : nothing}>
    ${local ? strings.localHealth : strings.health}
    <meter aria-hidden="true" max="100" low="35" high="65" optimum="100" value=${score}></meter> ${Math.round(score)}
  </span>`;
}
