import { html } from 'lit';
import { isTakenOver, type Message, type WaitingMessage } from '../../core/index.js';
import { renderCross, renderMark } from '../../elements/index.js';
import type { Action, Extension, Panel } from '../../setup/index.js';
import { chooseAddressees, takesWhispers } from './addressees.js';
import { strings } from './strings.js';
import { styles } from './styles.js';

/** Writing to some agents only. It stays on until the person ends it, so that nothing becomes public by surprise. */
export const whispers: Extension = {
  name: 'whispers',
  styles,
  composerTools: whisperActions,
  hides: ({ view }, { audience }) => view === 'transcript' && !!audience,
  views: {
    tray: renderWhispering,
    messageFooter: (panel, { message }) => renderAudience(message, panel),
    waiting: (panel, { message }) => renderAddressees(message, panel),
  },
};

function whisperActions({ store, t, view }: Panel): Action[] {
  const canWhisper =
    !isTakenOver({ handovers: store.$handovers.get() }) &&
    store.$agents.get().some((agent) => takesWhispers(agent, store));
  if (view !== 'full' || store.$refusals.get().send || !canWhisper) return [];
  return [{ label: t(strings.whisper), description: t(strings.whisperHint), run: chooseAddressees }];
}

function namesOf(ids: readonly string[], { store, t }: Panel): string[] {
  const agents = store.$agents.get();
  return ids.map((id) => agents.find((agent) => agent.id === id)?.name ?? t(strings.removedAgent));
}

function renderWhispering(panel: Panel): unknown {
  const { store, read, t } = panel;
  const to = read(store.$settings).draftTo;
  if (!to) return undefined;
  // Two whispers that came back into the draft may have no addressee in common.
  const choose = html`<button class="choose quiet" @click=${() => chooseAddressees(panel)}>
    ${t(strings.chooseAddressees)}
  </button>`;
  return html`<div class="whispering" part="mark">
    ${to.length ? html`<span>${t(strings.whispering, namesOf(to, panel))}</span>` : choose}
    ${renderCross(panel, t(strings.stopWhispering), () => store.configure({ draftTo: undefined }))}
  </div>`;
}

function renderAudience({ audience, role, agentId }: Message, panel: Panel): unknown {
  if (!audience) return undefined;
  const others = audience.filter((id) => id !== agentId);
  const toYou = others.length ? strings.whisperToYouAnd : strings.whisperToYou;
  return renderMark('whisper', panel.t(role === 'user' ? strings.whisperTo : toYou, namesOf(others, panel)));
}

function renderAddressees({ to }: WaitingMessage, panel: Panel): unknown {
  if (!to) return undefined;
  const { store, t } = panel;
  const isGone = to.some((id) => !store.$agents.get().some((agent) => agent.id === id));
  const note = isGone ? t(strings.addresseeGone) : t(strings.whisperTo, namesOf(to, panel));
  return html`<small class=${isGone ? 'gone' : ''} part="mark">${note}</small>`;
}
