import { css, html } from 'lit';
import type { Agent, ChangeType } from '../../core/index.js';
import { OnDemand } from '../../loading/index.js';
import type { Action, Extension, Roster } from '../../setup/index.js';
import { strings } from './strings.js';

const form = new OnDemand(() => import('./agent-form/index.js'));

const styles = css`
  .add {
    flex: none;
    width: 2.25em;
    height: 2.25em;
    margin: 3px;
    padding: 0;
    border-color: transparent;
    border-radius: calc(var(--_radius) * 3);
    color: var(--_muted);
    font-size: max(1em, 16px);
    font-weight: 400;
  }
`;

/** Lets the person add, edit, mute, move and remove agents. */
export const agentEditing: Extension = { name: 'agent-editing', styles, agentActions, rosterControls: renderAddButton };

function agentActions(roster: Roster, agent: Agent): Action<[Agent], Roster>[] {
  const { store, t } = roster;
  const agents = store.$agents.get();
  const index = agents.findIndex(({ id }) => id === agent.id);
  const offer = (type: ChangeType, label: string, run: () => unknown): Action<[Agent], Roster>[] =>
    roster.refusalOf(type) ? [] : [{ label: t(label), run }];
  const offerMove = (label: string, to: number): Action<[Agent], Roster>[] =>
    agents[to] ? offer('move', label, () => roster.moveAgent(agent.id, to)) : [];
  return [
    ...offer('mute', agent.muted ? strings.unmute : strings.mute, () => store.muteAgent(agent.id, !agent.muted)),
    ...offer('update-agent', strings.edit, async () => (await form.require()).openEditor(roster, agent)),
    ...offerMove(strings.earlier, index - 1),
    ...offerMove(strings.later, index + 1),
    ...offer('remove-agent', strings.remove, async () => (await form.require()).confirmRemoval(roster, agent)),
  ];
}

function renderAddButton(roster: Roster): unknown {
  const { t } = roster;
  if (roster.refusalOf('add-agent')) return undefined;
  const add = async (): Promise<void> => (await form.require()).openEditor(roster);
  return html`<button
    class="add"
    part="add-agent"
    aria-label=${t(strings.add)}
    title=${t(strings.add)}
    @click=${() => roster.attempt(add)}
  >
    +
  </button>`;
}
