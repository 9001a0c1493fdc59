import { html, nothing, type LitElement, type TemplateResult } from 'lit';
import type { Message, Version } from '../../../../core/index.js';
import type { PanelContext } from '../../panel-context.js';
import { strings } from './strings.js';

/** The names of these agents, for a list in a sentence. */
export function namesOf(ids: readonly string[], { store, t }: PanelContext): string[] {
  const agents = store.$agents.get();
  return ids.map((id) => agents.find((agent) => agent.id === id)?.name ?? t(strings.removedAgent));
}

/** The line under a message that says who sees it, what it is, and which version. */
export function renderMarks(message: Message, panel: PanelContext): unknown {
  const { t } = panel;
  const { summary, excluded, deleted, versions = [] } = message;
  const marks = Object.entries({
    whisper: describeWhisper(message, panel),
    deleted: deleted && t(strings.deleted),
    summary: summary && t(strings.summary),
    excluded: excluded && t(strings.excluded),
  }).filter(([, words]) => words);
  if (!marks.length && versions.length < 2) return nothing;
  return html`<div class="marks">
    ${marks.map(([kind, words]) => html`<small class="mark" part="mark" data-mark=${kind}>${words}</small>`)}
    ${versions.length > 1 ? renderVersions(message, versions, panel) : nothing}
  </div>`;
}

function describeWhisper({ audience, role, agentId }: Message, panel: PanelContext): string | undefined {
  if (!audience) return undefined;
  const others = audience.filter((id) => id !== agentId);
  const toYou = others.length ? strings.whisperToYouAnd : strings.whisperToYou;
  return panel.t(role === 'user' ? strings.whisperTo : toYou, namesOf(others, panel));
}

function renderVersions(message: Message, versions: readonly Version[], panel: PanelContext): TemplateResult {
  const { t } = panel;
  const index = versions.findIndex(({ id }) => id === message.id);
  const button = (direction: 'previous' | 'next', sign: string, version?: Version): TemplateResult =>
    html`<button
      class="quiet"
      name=${direction}
      aria-label=${t(strings[direction])}
      aria-disabled=${!version}
      @click=${() => version && showVersion(message, version, direction, panel)}
    >
      ${sign}
    </button>`;
  const place = t(strings.version, index + 1, versions.length);
  return html`<span class="versions" role="group" aria-label="${t(strings.versions)}: ${place}">
    ${button('previous', '‹', versions[index - 1])}<small>${place}</small>${button('next', '›', versions[index + 1])}
  </span>`;
}

/** The other version is another row, so the focus and the view have to be taken there. */
async function showVersion(message: Message, { id }: Version, direction: string, panel: PanelContext): Promise<void> {
  const { store, thread, root } = panel;
  if (!(await panel.attempt(() => store.showVersion(message.id, id)))) return;
  await (root.host as LitElement).updateComplete;
  const find = (): HTMLElement | null | undefined =>
    thread.rows.all.find((row) => row.message.id === id)?.element.querySelector(`.versions [name=${direction}]`);
  if (!find()) (await import('../thread-window.js')).windowOf(panel).reveal(message.depth);
  find()?.focus();
}
