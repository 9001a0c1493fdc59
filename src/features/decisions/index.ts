import { css, html } from 'lit';
import { DECISION_PART, optionsOf, VERDICT_REQUEST_PART } from '../../core/index.js';
import { allows, stateFor } from '../../elements/index.js';
import { OnDemand } from '../../loading/index.js';
import type { Action, Extension, Panel, Places } from '../../setup/index.js';
import { strings } from './strings.js';

const views = new OnDemand(() => import('./views/index.js'));
const redrawOf = stateFor((panel: Panel) => (): void => panel.redrawMessage());

/** The card in which a decision ends, and the options that it is taken between. */
export const decisions: Extension = {
  name: 'decisions',
  styles: css`
    .options {
      display: block;
      max-width: 100%;
      margin-bottom: 0.3em;
      padding: 0.1em 0.7em;
      overflow: hidden;
      border: 1px solid var(--_border);
      border-radius: 1em;
      color: var(--_muted);
      font-size: 0.9em;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
  `,
  composerTools: voteActions,
  views: {
    data: renderResult,
    tray: renderOptions,
    waiting: ({ t }, { message: { decision } }) =>
      decision && html`<small part="mark">${describeOptions(optionsOf(decision), t)}</small>`,
    // The card is wanted as soon as the ballots are in.
    messageHeader: (_panel, { message }) => void (message.phase?.mayAbstain && views.load()),
  },
};

function renderResult(panel: Panel, subject: Places['data']): unknown {
  if (subject.part.name !== DECISION_PART && subject.part.name !== VERDICT_REQUEST_PART) return undefined;
  return views.need(redrawOf(panel))?.renderResult(panel, subject);
}

const mayEditOptions = (panel: Panel): boolean =>
  panel.view === 'full' &&
  panel.store.$mode.get() === 'decide' &&
  allows(panel, { type: 'set-mode-settings', mode: 'decide', settings: {} });

const editOptions = async (panel: Panel): Promise<void> => (await views.require()).editOptions(panel);

function voteActions(panel: Panel): Action[] {
  const { store, t, view } = panel;
  if (view !== 'full' || store.$agents.get().length < 2 || store.$restrictions.get()['turn-order']) return [];
  if (mayEditOptions(panel)) return [{ label: t(strings.setOptions), run: editOptions }];
  if (store.check({ type: 'decide', question: '?', options: ['a', 'b'], to: store.$settings.get().draftTo })) return [];
  return [{ label: t(strings.vote), run: async () => (await views.require()).putToVote(panel) }];
}

const describeOptions = (options: readonly string[], t: Panel['t']): string =>
  options.length > 0 ? t(strings.options, options) : t(strings.noOptions);

function renderOptions(panel: Panel): unknown {
  const { store, read, attempt, t } = panel;
  if (read(store.$mode) !== 'decide' || read(store.$settings).draftTo || read(store.$refusals).send) return undefined;
  const options = optionsOf(read(store.$modeSettings));
  const words = describeOptions(options, t);
  if (!mayEditOptions(panel)) return options.length > 0 && html`<div class="options" part="options">${words}</div>`;
  const edit = (): unknown => attempt(() => editOptions(panel));
  return html`<button class="options quiet" part="options" aria-haspopup="dialog" @click=${edit}>${words}</button>`;
}
