import { html } from 'lit';
import { isTakenOver, openHandover, type Message } from '../../../core/index.js';
import { adoptStyles, allows, singleClick } from '../../../elements/index.js';
import type { Panel, Places } from '../../../setup/index.js';
import { announceNews } from './announcing.js';
import { describeHandover } from './lines.js';
import { strings } from './strings.js';
import { styles } from './styles.js';
import { renderVoteAgain } from './vote-again.js';

/** The words for the last handover between two messages. Deleted ones and whispers may lie between these. */
function lineBetween(panel: Panel, previous: Message | undefined, nextDepth: number): string | undefined {
  const { store } = panel;
  const from = previous ? previous.depth + 1 : store.$earlier.get();
  const handover = store.$handovers.get().findLast(({ depth }) => depth >= from && depth <= nextDepth);
  return handover && describeHandover(panel, handover);
}

export function renderDivider(panel: Panel, { message, previous }: Places['divider']): unknown {
  const line = lineBetween(panel, previous, message.depth);
  return line && html`<span>${line}</span>`;
}

/** It is not live, since `announceNews` says it, also where a message follows at once. */
export function renderLastLine(panel: Panel): unknown {
  const line = lineBetween(panel, panel.read(panel.store.$messages).at(-1), Infinity);
  return (
    line &&
    html`<div class="round handover" part="round" aria-live="off">${line}</div>
      ${renderVoteAgain(panel)}`
  );
}

function controlFor(panel: Panel): { state?: string; label: string; act(): Promise<void> } | undefined {
  const { store } = panel;
  const handovers = store.$handovers.get();
  if (allows(panel, { type: 'take-over' })) {
    return isTakenOver({ handovers })
      ? { state: strings.agentsSilent, label: strings.handBack, act: () => store.handBack() }
      : { state: strings.agentsAnswer, label: strings.takeOver, act: () => store.takeOver() };
  }
  if (openHandover({ handovers }) || store.check({ type: 'call-person' })) return undefined;
  return {
    label: strings.call,
    act() {
      // The button goes once someone has been called.
      panel.composer.focus();
      return store.callPerson();
    },
  };
}

export function renderControls(panel: Panel): unknown {
  const { root, attempt, t } = panel;
  adoptStyles(root, styles);
  announceNews(panel);
  const control = controlFor(panel);
  if (!control) return undefined;
  const { state, label, act } = control;
  return html`<small class="staff actions" part="staff">
    ${state && t(state)}
    <button class=${state ? '' : 'quiet'} part="staff-button" @click=${singleClick(() => attempt(act))}>
      ${t(label)}
    </button>
  </small>`;
}
