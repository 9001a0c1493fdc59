import { html, nothing, type TemplateResult } from 'lit';
import type { Message, ToolPart } from '../../core/index.js';
import { singleClick } from '../../elements/index.js';
import type { Panel } from '../../setup/index.js';
import { renderArguments } from './call.js';
import { strings } from './strings.js';

export function mayApprove({ store, view }: Panel): boolean {
  return view !== 'transcript' && !store.$refusals.get().approve;
}

export function renderApproval(call: ToolPart, message: Message, panel: Panel): TemplateResult {
  const { store, t, view } = panel;
  const answer = (approved: boolean): unknown =>
    singleClick((event) => {
      const summary = (event.target as Element).closest('.tool')?.querySelector('summary');
      if (summary) summary.focus({ preventScroll: true });
      else panel.focusThread();
      void panel.attempt(() => store.answerApproval(message.id, call.id, approved));
    });
  const question = call.label
    ? t(strings.labelledQuestion, message.name, call.label)
    : t(strings.toolQuestion, message.name, call.name);
  return html`<div class="approval">
    <span role="alert">${call.question || question}</span>
    ${view === 'full' ? nothing : renderArguments(call)}
    <button class="primary" @click=${answer(true)}>${t(strings.approve)}</button>
    <button @click=${answer(false)}>${t(strings.deny)}</button>
  </div>`;
}
