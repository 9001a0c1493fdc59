import { html, nothing, type TemplateResult } from 'lit';
import { formatCost, formatTokens } from './format.js';
import { remarks } from './on-demand.js';
import type { PanelContext } from './panel-context.js';
import { strings } from './strings.js';

export function renderNotices({ store, read, t }: PanelContext): TemplateResult[] {
  return read(store.$notices).map(
    ({ kind, detail }) =>
      html`<div class="alert actions" part="notice">
        <span>${t(detail)}</span>
        <button class="quiet" @click=${() => store.dismissNotice(kind)}>${t(strings.dismiss)}</button>
      </div>`,
  );
}

export function renderFooter(panel: PanelContext): TemplateResult {
  const { store, read, requestUpdate, t } = panel;
  const usage = read(store.$usage);
  const health = read(store.$health);
  // A server that has never answered holds nothing, although nothing waits for it either.
  const isUnreached = read(store.$settings).personId === null && read(store.$save) === 'saved';
  const save = isUnreached ? 'off' : read(store.$save);
  return html`<div class="footer" part="footer">
    <div class="facts">
      <span>${read(store.$agents).length > 1 ? t(strings.round, read(store.$round)) : nothing}</span>
      <span part="tokens">${formatTokens(usage, t) || nothing}</span>
      <span ?hidden=${!read(store.$messages).length}
        >${t(strings.cost)} <span part="cost">${formatCost(usage, t, requestUpdate) || t(strings.unknown)}</span></span
      >
      ${health && remarks.need(requestUpdate)?.renderHealth(health, panel)}
      <span class="save ${save}" part="save">${t(strings.save[save]) || nothing}</span>
    </div>
    <button class="more quiet" part="more" aria-haspopup="menu" aria-label=${t(strings.more)}></button>
  </div>`;
}
