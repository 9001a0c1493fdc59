import { html, nothing, type TemplateResult } from 'lit';
import type { Panel } from '../../setup/index.js';
import { toggleActions } from '../shared/action-menu.js';
import { explainNotice } from './explain.js';
import { panelMenu } from './places/menus.js';
import { strings } from './strings.js';
import { describeHint } from './whose-turn.js';

/** Notices of several kinds may have one cause, which is said once. */
export function renderNotices(panel: Panel): TemplateResult[] {
  const { store, read, t } = panel;
  const notices = read(store.$notices).map((notice) => ({ kind: notice.kind, words: explainNotice(panel, notice) }));
  const dismiss = (said: string): void =>
    notices.filter(({ words }) => words === said).forEach(({ kind }) => store.dismissNotice(kind));
  return [...new Set(notices.flatMap(({ words }) => words ?? []))].map(
    (words) =>
      html`<div class="alert actions" part="notice">
        <span>${words}</span>
        <button class="quiet" @click=${() => dismiss(words)}>${t(strings.dismiss)}</button>
      </div>`,
  );
}

/** The line under the composer: who answers next or why nothing can be sent, and in the full view the footer. */
export function renderStatus(panel: Panel): TemplateResult {
  const { store, read, view } = panel;
  const closed = read(store.$refusals).send;
  const hint = closed ? panel.explain(closed) : view === 'full' && describeHint(panel);
  return html`<div class="status">
    <small id="hint" part="hint">${hint || nothing}</small>${view === 'full' ? renderFooter(panel) : nothing}
  </div>`;
}

function renderFooter(panel: Panel): TemplateResult {
  const { store, read, t } = panel;
  const save = read(store.$save);
  const label = t(strings.more);
  const toggleMenu = (event: Event): void => toggleActions(panel, event, panelMenu('conversationActions', label));
  return html`<div class="footer" part="footer">
    <div class="facts">
      ${panel.show('status', {})}
      <span class="save ${save}" part="save">${t(strings.save[save]) || nothing}</span>
    </div>
    <button class="more quiet" part="more" aria-haspopup="menu" aria-label=${label} @click=${toggleMenu}></button>
  </div>`;
}
