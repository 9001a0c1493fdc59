import { html, nothing, type TemplateResult } from 'lit';
import { AGENT_FIELDS, MAX_NAME_LENGTH, throwIfRefused, type Agent, type AgentProfile } from '../../../core/index.js';
import type { Roster } from '../../../setup/index.js';
import { cleanName } from '../../../store/index.js';
import { ModelChoice } from './model-choice.js';
import { strings } from './strings.js';

/** Edits `agent`, or adds one. */
export function openEditor(roster: Roster, agent?: Agent): void {
  const { store, t } = roster;
  const models = new ModelChoice(roster, agent);
  const asksSide = store.$mode.get() === 'debate' || !!agent?.side;
  const renderLine = (name: 'description' | 'side', label: string, hint: string): TemplateResult =>
    html`<label>
      <span>${label}</span>
      <input
        name=${name}
        dir="auto"
        autocomplete="off"
        maxlength=${AGENT_FIELDS[name].maxLength}
        placeholder=${hint}
        .value=${agent?.[name] ?? ''}
      />
    </label>`;
  const dialog = roster.openDialog({
    title: agent ? t(strings.editTitle, agent.name) : t(strings.addTitle),
    confirmLabel: agent ? t(strings.confirmEdit) : t(strings.confirmAdd),
    content: html`
      <label>
        <span>${t(strings.name)}</span>
        <input name="name" dir="auto" autocomplete="off" maxlength=${MAX_NAME_LENGTH} .value=${agent?.name ?? ''} />
      </label>
      ${renderLine('description', t(strings.description), t(strings.descriptionHint))}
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
      ${asksSide ? renderLine('side', t(strings.side), t(strings.sideHint)) : nothing} ${models.nodes}
    `,
    confirm(field) {
      const profile = {
        name: cleanName(field('name')),
        instructions: field('instructions'),
        description: field('description'),
        ...(asksSide && { side: field('side') }),
        model: field('model'),
        ...models.route,
      };
      // The store lets the page's script do more than the person, so the person's check comes first.
      if (agent) {
        const edited = editedFields(profile, agent);
        throwIfRefused(store.check({ type: 'update-agent', agentId: agent.id, profile: edited }));
        store.updateAgent(agent.id, edited);
      } else {
        throwIfRefused(store.check({ type: 'add-agent', agent: { ...profile, id: '' } }));
        store.addAgent(profile);
      }
    },
  });
  if (dialog) models.followWhileOpen(dialog);
}

/** What the person left alone may have changed elsewhere while the form was open. */
function editedFields(profile: Partial<AgentProfile>, agent: Agent): Partial<AgentProfile> {
  const names = Object.keys(profile) as (keyof AgentProfile)[];
  const edited = names.filter((name) => (profile[name] ?? '') !== (agent[name] ?? ''));
  return Object.fromEntries(edited.map((name) => [name, profile[name]]));
}

export function confirmRemoval(roster: Roster, { id, name }: Agent): void {
  const { store, t } = roster;
  roster.openDialog({
    title: t(strings.removeTitle, name),
    content: html`<p>${t(strings.removeNote)}</p>`,
    confirmLabel: t(strings.confirmRemove),
    confirm() {
      throwIfRefused(store.check({ type: 'remove-agent', agentId: id }));
      store.removeAgent(id);
    },
  });
}
