import { html, nothing, type TemplateResult } from 'lit';
import type { Message, Version } from '../../core/index.js';
import { allows, renderMark } from '../../elements/index.js';
import type { Extension, Panel } from '../../setup/index.js';
import { strings } from './strings.js';
import { styles } from './styles.js';

/** Steps between the versions of a message that was edited or written again. */
export const versions: Extension = {
  name: 'versions',
  shownIn: ['full'],
  styles,
  views: {
    messageFooter: (panel, { message }) =>
      message.versions && [
        message.deleted ? renderMark('deleted', panel.t(strings.deleted)) : nothing,
        message.versions.length > 1 ? renderVersions(message, message.versions, panel) : nothing,
      ],
  },
};

function renderVersions(message: Message, versions: readonly Version[], panel: Panel): TemplateResult {
  const { t } = panel;
  const index = versions.findIndex(({ id }) => id === message.id);
  const canSwitch = allows(panel, { type: 'show-version', messageId: message.id, branch: [] });
  const button = (direction: 'previous' | 'next', sign: string, version?: Version): TemplateResult =>
    html`<button
      class="quiet"
      ?hidden=${!canSwitch}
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
async function showVersion(message: Message, { id }: Version, direction: string, panel: Panel): Promise<void> {
  if (!(await panel.attempt(() => panel.store.showVersion(message.id, id)))) return;
  await panel.host.updateComplete;
  if (!panel.rowOf(id)) panel.reveal(message.depth);
  panel.rowOf(id)?.querySelector<HTMLElement>(`.versions [name=${direction}]`)?.focus();
}
