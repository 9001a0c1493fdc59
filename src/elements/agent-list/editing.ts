import { html } from 'lit';
import { MAX_NAME_LENGTH, type Agent } from '../../core/index.js';
import { fill, type Translate } from '../../language/index.js';
import type { ConversationStore } from '../../store/index.js';
import { openDialog } from '../shared/dialog.js';
import { toggleMenu, type MenuItem } from '../shared/menu.js';
import { editingStrings as strings } from './editing.strings.js';
import { moveAgent } from './reorder.js';

/** What the menu and the dialogs need from the list. */
export interface Roster {
  store: ConversationStore;
  root: ShadowRoot;
  locked: boolean;
  t: Translate;
  /** Puts this agent's chip in the tab order. */
  makeCurrent(id: string): void;
}

export function toggleAgentMenu(roster: Roster, id: string, button: HTMLButtonElement): void {
  const { store, locked, t } = roster;
  const agents = store.$agents.get();
  const index = agents.findIndex((agent) => agent.id === id);
  const agent = agents[index];
  if (!agent) return;

  const { roster: fixedRoster, 'turn-order': fixedOrder } = store.$restrictions.get();
  const muteLabel = agent.muted ? t(strings.unmute) : t(strings.mute);
  const items: MenuItem[] = [];
  const offer = (label: string, refusal: string | undefined, act: () => void): void => {
    // The agent may be removed, by the page or in another tab, while the menu is open.
    items.push({
      label,
      refusal: t(refusal),
      choose: () => store.$agents.get().some((other) => other.id === id) && act(),
    });
  };
  offer(muteLabel, fixedOrder, () => store.muteAgent(id, !agent.muted));
  if (!locked) {
    offer(t(strings.edit), fixedRoster, () => openEditor(roster, agent));
    if (index > 0) offer(t(strings.earlier), fixedOrder, () => moveAgent(roster, id, index - 1));
    if (index < agents.length - 1) offer(t(strings.later), fixedOrder, () => moveAgent(roster, id, index + 1));
    offer(t(strings.remove), fixedRoster, () => confirmRemoval(roster, agent));
  }
  toggleMenu(button, agent.name, items);
}

/** Edits `agent`, or adds one. */
export function openEditor(roster: Roster, agent?: Agent): void {
  const { store, t } = roster;
  const modelHint = (!agent?.backend && store.$settings.get().adapter?.model) || t(strings.modelHint);
  openDialog(roster, {
    title: agent ? t(strings.editTitle, agent.name) : t(strings.addTitle),
    confirmLabel: agent ? t(strings.confirmEdit) : t(strings.confirmAdd),
    content: html`
      <label>
        <span>${t(strings.name)}</span>
        <input name="name" dir="auto" autocomplete="off" maxlength=${MAX_NAME_LENGTH} .value=${agent?.name ?? ''} />
      </label>
      <label>
        <span>${t(strings.instructions)}</span>
        <textarea
          name="instructions"
          dir="auto"
          rows="5"
          placeholder=${t(strings.instructionsHint)}
          .value=${agent?.instructions ?? ''}
        ></textarea>
      </label>
      <label>
        <span>${t(strings.model)}</span>
        <input name="model" autocapitalize="off" placeholder=${modelHint} .value=${agent?.model ?? ''} />
      </label>
    `,
    confirm(field) {
      const profile = { name: field('name'), instructions: field('instructions'), model: field('model') };
      if (profile.name !== agent?.name) checkName(profile.name, store.$agents.get(), agent);
      if (agent) store.updateAgent(agent.id, profile);
      else store.addAgent({ ...profile, model: profile.model || undefined });
    },
  });
}

/** Agents tell each other apart by name, and mentions find them by it. */
function checkName(name: string, agents: readonly Agent[], edited?: Agent): void {
  if (!name) throw new Error(strings.nameMissing);
  const twin = agents.find((other) => other.id !== edited?.id && other.name.toLowerCase() === name.toLowerCase());
  if (twin) throw new Error(fill(strings.nameTaken, twin.name));
}

function confirmRemoval(roster: Roster, { id, name }: Agent): void {
  const { store, t } = roster;
  openDialog(roster, {
    title: t(strings.removeTitle, name),
    content: html`<p>${t(strings.removeNote)}</p>`,
    confirmLabel: t(strings.confirmRemove),
    confirm: () => store.removeAgent(id),
  });
}
