import { html, nothing, render, type TemplateResult } from 'lit';
import type { Message, SeenMessage } from '../../../core/index.js';
import { adoptStyles, excerpt } from '../../../elements/index.js';
import { plural } from '../../../language/index.js';
import type { Panel } from '../../../setup/index.js';
import { strings } from '../strings.js';
import { styles } from './styles.js';

/** How many messages are drawn at a time, from the latest back. */
const PAGE = 50;

/** Shows the instructions and the history that a reply was given. */
export async function showBriefing({ id, name, briefing }: Message, panel: Panel): Promise<void> {
  const { instructions, messages } = await panel.store.briefingOf(id);
  const { t } = panel;
  const history = document.createElement('div');
  const renderSeen = (seen: SeenMessage): TemplateResult =>
    html`<div class="seen">
      <bdi>${seen.name}</bdi>${panel.show('files', { parts: seen.files ?? [] })}
      <div class="plain" dir="auto" .textContent=${excerpt(seen.text, t)}></div>
    </div>`;
  const show = (count: number): void => {
    const showEarlier = (): void => {
      // The button goes once the first message is shown.
      if (count + PAGE >= messages.length) history.parentElement?.focus();
      show(count + PAGE);
    };
    const earlier = html`<button type="button" @click=${showEarlier}>${t(strings.showEarlier)}</button>`;
    render([count < messages.length ? earlier : nothing, messages.slice(-count).map(renderSeen)], history);
  };
  show(PAGE);

  adoptStyles(panel.root, styles);
  const title = t(strings.saw, name);
  panel.openDialog({
    title,
    content: html`<div class="reading" role="group" aria-label=${title} tabindex="0">
      <h3>${t(strings.instructions)}</h3>
      <div class="seen plain" dir="auto" .textContent=${instructions}></div>
      <h3>${t(plural(strings.sawMessages, messages.length), messages.length)}</h3>
      ${briefing?.trimmed ? html`<small>${t(strings.sawTrimmed)}</small>` : nothing}${history}
    </div>`,
    confirmLabel: t(strings.close),
  });
}
