import { html } from 'lit';
import { MAX_NAME_LENGTH } from '../../core/limits.js';
import type { Agent } from '../../core/types.js';
import type { ConversationStore } from '../../store/types.js';
import { openDialog } from '../shared/dialog.js';
import { toggleMenu, type MenuItem } from '../shared/menu.js';
import { editingStrings as strings } from './editing.strings.js';
import { moveAgent } from './reorder.js';

/** What the menu and the dialogs need from the list. */
export interface Roster {
  store: ConversationStore;
  root: ShadowRoot;
  locked: boolean;
  /** Puts this agent's chip in the tab order. */
  makeCurrent(id: string): void;
}

export function toggleAgentMenu(roster: Roster, id: string, button: HTMLButtonElement): void {
  const { store, locked } = roster;
  const agents = store.$agents.get();
  const index = agents.findIndex((agent) => agent.id === id);
  const agent = agents[index];
  if (!agent) return;

  const { roster: fixedRoster, 'turn-order': fixedOrder } = store.$restrictions.get();
  const muteLabel = agent.muted ? strings.unmute : strings.mute;
  const items: MenuItem[] = [];
  const offer = (label: string, refusal: string | undefined, act: () => void): void => {
    // The agent may be removed, by the page or in another tab, while the menu is open.
    items.push({ label, refusal, choose: () => store.$agents.get().some((other) => other.id === id) && act() });
  };
  offer(muteLabel, fixedOrder, () => store.muteAgent(id, !agent.muted));
  if (!locked) {
    offer(strings.edit, fixedRoster, () => openEditor(roster, agent));
    if (index > 0) offer(strings.earlier, fixedOrder, () => moveAgent(roster, id, index - 1));
    if (index < agents.length - 1) offer(strings.later, fixedOrder, () => moveAgent(roster, id, index + 1));
    offer(strings.remove, fixedRoster, () => confirmRemoval(roster, agent));
  }
  toggleMenu(button, agent.name, items);
}

/** Edits `agent`, or adds one. */
export function openEditor({ store, root }: Roster, agent?: Agent): void {
  const modelHint = (!agent?.backend && store.$settings.get().adapter?.model) || strings.modelHint;
  openDialog(root, {
    title: agent ? strings.editTitle(agent.name) : strings.addTitle,
    confirmLabel: agent ? strings.confirmEdit : strings.confirmAdd,
    content: html`
      <label>
        <span>${strings.name}</span>
        <input name="name" dir="auto" autocomplete="off" maxlength=${MAX_NAME_LENGTH} .value=${agent?.name ?? ''} />
      </label>
      <label>
        <span>${strings.instructions}</span>
        <textarea
          name="instructions"
          dir="auto"
          rows="5"
          placeholder=${strings.instructionsHint}
          .value=${agent?.instructions ?? ''}
        ></textarea>
      </label>
      <label>
        <span>${strings.model}</span>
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
  if (twin) throw new Error(strings.nameTaken(twin.name));
}

function confirmRemoval({ store, root }: Roster, { id, name }: Agent): void {
  openDialog(root, {
    title: strings.removeTitle(name),
    content: html`<p>${strings.removeNote}</p>`,
    confirmLabel: strings.confirmRemove,
    confirm: () => store.removeAgent(id),
  });
}
