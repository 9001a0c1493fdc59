import { html, nothing, type TemplateResult } from 'lit';
import type { Panel } from '../../setup/index.js';
import { toggleActions } from '../shared/action-menu.js';
import { strings } from './strings.js';

export function renderNotices({ store, read, t }: Panel): TemplateResult[] {
  return read(store.$notices).map(
    ({ kind, detail, problem }) =>
      html`<div class="alert actions" part="notice">
        <span>${t.failure(detail, problem)}</span>
        <button class="quiet" @click=${() => store.dismissNotice(kind)}>${t(strings.dismiss)}</button>
      </div>`,
  );
}

export function renderFooter(panel: Panel): TemplateResult {
  const { store, read, t } = panel;
  const save = read(store.$save);
  const label = t(strings.more);
  const toggleMenu = (event: Event): void =>
    toggleActions(panel, event, { label, listOf: (extension) => extension.conversationActions, about: (): [] => [] });
  return html`<div class="footer" part="footer">
    <div class="facts">
      <span>${read(store.$agents).length > 1 ? t(strings.round, read(store.$round)) : nothing}</span>
      ${panel.show('status', {})}
      <span class="save ${save}" part="save">${t(strings.save[save]) || nothing}</span>
    </div>
    <button class="more quiet" part="more" aria-haspopup="menu" aria-label=${label} @click=${toggleMenu}></button>
  </div>`;
}
