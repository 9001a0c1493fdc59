import { html } from 'lit';
import type { Agent } from '../../../core/index.js';
import type { Panel } from '../../../setup/index.js';
import { followChange } from './follow-change.js';

interface AgentQuestion {
  title: string;
  label: string;
  confirmLabel: string;
  agents: readonly Agent[];
}

/** Asks which agent should write something, and follows the thread while it does. */
export function chooseAgent(panel: Panel, question: AgentQuestion, act: (agentId: string) => unknown): void {
  const { title, label, confirmLabel, agents } = question;
  const options = agents.map(
    ({ id, name, enabled }) => html`<option value=${id} ?selected=${enabled}>${name}</option>`,
  );
  panel.openDialog({
    title,
    confirmLabel,
    content: html`<label>
      <span>${label}</span>
      <select name="agent">
        ${options}
      </select>
    </label>`,
    confirm(_field, data) {
      void panel.attempt(() => followChange(panel, () => act(String(data.get('agent')))));
    },
  });
}
