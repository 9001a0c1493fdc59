import { html, nothing } from 'lit';
import { atom, type WritableAtom } from 'nanostores';
import type { Command } from '../../../../core/index.js';
import type { ConversationStore } from '../../../../store/index.js';
import { openDialog } from '../../../shared/dialog.js';
import type { MenuItem } from '../../../shared/menu.js';
import type { PanelContext } from '../../panel-context.js';
import { adapterOf } from './adapters.js';
import { strings } from './strings.js';

/** The first message of the debate that this page paused. Another first message means another debate. */
const pauses = new WeakMap<ConversationStore, WritableAtom<string | undefined>>();

function pauseOf(store: ConversationStore): WritableAtom<string | undefined> {
  const $pause = pauses.get(store) ?? atom<string | undefined>(undefined);
  pauses.set(store, $pause);
  return $pause;
}

function command({ store, attempt }: PanelContext, name: Command): void {
  void attempt(async () => {
    if (name === 'pause') store.pauseRun();
    if (name === 'end') store.stop();
    await store.command(name);
    pauseOf(store).set(name === 'pause' ? store.$messages.get()[0]?.id : undefined);
    if (name === 'resume') store.resumeRun();
  });
}

/** Pause, resume and end, where a backend takes commands. Resume is always there: a pause outlasts the page. */
export function debateItems(panel: PanelContext): MenuItem[] {
  const { store, t } = panel;
  if (!store.$agents.get().some((agent) => adapterOf(agent, store)?.command)) return [];
  const refusal = t(store.$messages.get().length ? store.$restrictions.get().retry : strings.nothingSaid);
  const confirmEnd = (): void =>
    void openDialog(panel, {
      title: t(strings.endTitle),
      content: html`<p>${t(strings.endExplained)}</p>`,
      confirmLabel: t(strings.endConfirm),
      confirm: () => command(panel, 'end'),
    });
  return [
    { label: t(strings.pauseDebate), refusal, choose: () => command(panel, 'pause') },
    { label: t(strings.resumeDebate), refusal, choose: () => command(panel, 'resume') },
    { label: t(strings.endDebate), refusal, choose: confirmEnd },
  ];
}

export function renderDebatePause(panel: PanelContext): unknown {
  const { store, read, t } = panel;
  const paused = read(pauseOf(store));
  if (!paused || paused !== read(store.$messages)[0]?.id) return nothing;
  return html`<div class="run-bar" part="run">
    <span role="status">${t(strings.debatePaused)}</span>
    <button @click=${() => command(panel, 'resume')}>${t(strings.resume)}</button>
  </div>`;
}
