import { html, nothing } from 'lit';
import { atom } from 'nanostores';
import type { Command } from '../../core/index.js';
import { adapterOf, stateFor } from '../../elements/index.js';
import type { Action, Extension, Panel } from '../../setup/index.js';
import type { ConversationStore } from '../../store/index.js';
import { strings } from './strings.js';

/** The first message of the debate that this page paused. Another first message means another debate. */
const pauseOf = stateFor((_: ConversationStore) => atom<string | undefined>(undefined));

/** Pause, resume and end, where a backend keeps a debate of its own and takes commands. */
export const debateCommands: Extension = {
  name: 'debate-commands',
  shownIn: ['full'],
  runActions: debateActions,
  views: { bar: renderPause },
};

function command({ store, attempt }: Panel, name: Command): void {
  void attempt(async () => {
    if (name === 'pause') store.pauseRun();
    if (name === 'end') store.stop();
    await store.command(name);
    pauseOf(store).set(name === 'pause' ? store.$messages.get()[0]?.id : undefined);
    if (name === 'resume') store.resumeRun();
  });
}

/** Resume is always there: a pause outlasts the page. */
function debateActions(panel: Panel): Action[] {
  const { store, t } = panel;
  if (store.$refusals.get()['next-turn']) return [];
  if (!store.$agents.get().some((agent) => adapterOf(agent, store)?.command)) return [];
  const refusal = t(store.$messages.get().length ? store.$restrictions.get().retry : strings.nothingSaid);
  const confirmEnd = (): void =>
    void panel.openDialog({
      title: t(strings.endTitle),
      content: html`<p>${t(strings.endExplained)}</p>`,
      confirmLabel: t(strings.endConfirm),
      confirm: () => command(panel, 'end'),
    });
  return [
    { label: t(strings.pauseDebate), refusal, run: () => command(panel, 'pause') },
    { label: t(strings.resumeDebate), refusal, run: () => command(panel, 'resume') },
    { label: t(strings.endDebate), refusal, run: confirmEnd },
  ];
}

function renderPause(panel: Panel): unknown {
  const { store, read, t } = panel;
  const paused = read(pauseOf(store));
  if (!paused || paused !== read(store.$messages)[0]?.id) return nothing;
  return html`<div class="bar" part="run">
    <span role="status">${t(strings.debatePaused)}</span>
    <button @click=${() => command(panel, 'resume')}>${t(strings.resume)}</button>
  </div>`;
}
