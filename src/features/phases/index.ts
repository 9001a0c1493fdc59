import { html } from 'lit';
import { isSamePhase, repliesInPhaseOf, sideOf } from '../../core/index.js';
import { allows } from '../../elements/index.js';
import type { Extension, Panel, Places } from '../../setup/index.js';
import { isFoldedAway, openForPrint, openOnSearch, renderFoldButton } from './folding.js';
import { strings } from './strings.js';
import { styles } from './styles.js';

/** The headings and sides of a mode's phases, and the folding away of those that it wants folded. */
export const phases: Extension = {
  name: 'phases',
  styles,
  hides: isFoldedAway,
  connect(panel, signal) {
    openOnSearch(panel, signal);
    openForPrint(panel, signal);
  },
  views: {
    divider: renderHeading,
    messageHeader({ t }, { message }) {
      const side = sideOf(message);
      return side && html`<small part="side">${t('{name}', side)}</small>`;
    },
    threadEnd: renderProgress,
  },
};

function renderHeading(panel: Panel, { message, previous }: Places['divider']): unknown {
  const { heading, folded, askedIds } = message.phase ?? {};
  if (!heading || isSamePhase(message, previous)) return undefined;
  const words = panel.t(heading, (askedIds ?? repliesInPhaseOf(message, panel.store.$messages.get())).length);
  return folded ? renderFoldButton(panel, message, words) : html`<span role="heading" aria-level="2">${words}</span>`;
}

function renderProgress(panel: Panel): unknown {
  const { store, read, attempt, t } = panel;
  const { speakingIds, resumable } = read(store.$floor);
  if (resumable && panel.view !== 'transcript' && allows(panel, { type: 'retry', messageIds: [] })) {
    return html`<p class="phase-note note" part="note">
      ${t(strings.halted)} <button part="retry" @click=${() => attempt(() => store.retry())}>${t(strings.goOn)}</button>
    </p>`;
  }
  const messages = store.$messages.get();
  const last = messages.at(-1);
  if (speakingIds.length === 0 || !last?.phase?.folded) return undefined;
  const total = repliesInPhaseOf(last, messages).length;
  return html`<p class="phase-note note" part="note">${t(strings.answered, total - speakingIds.length, total)}</p>`;
}
