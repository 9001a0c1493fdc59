import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Json, Message, ToolPart } from '../../core/index.js';
import { excerpt, keptElement, singleClick } from '../../elements/index.js';
import type { Translate } from '../../language/index.js';
import type { Extension, Panel } from '../../setup/index.js';
import { strings } from './strings.js';
import { styles } from './styles.js';

const CUSTOM_TAG = /^[a-z][\w.]*-[\w.-]*$/i;

/** Tool calls in a reply, with their approval and the page's own element for a result. */
export const tools: Extension = {
  name: 'tools',
  styles,
  views: { tool: (panel, { part, message }) => renderToolCall(part, message, panel) },
};

function describeState({ state, progress, problem }: ToolPart, t: Translate): string {
  // It may have gone through, so "Failed" would invite running it again.
  if (problem?.code === 'tool-outcome-unknown' || problem?.code === 'mcp-answer-lost') return t(strings.outcomeUnknown);
  return (state === 'running' && progress) || t(strings.toolState[state]);
}

function renderToolCall(call: ToolPart, message: Message, panel: Panel): unknown {
  const { t } = panel;
  const asks = call.state === 'approval' && message.status === 'streaming';
  const tag = panel.store.$settings.get().tools?.find(({ name }) => name === call.name)?.element ?? '';
  const hasElement = call.state === 'done' && CUSTOM_TAG.test(tag);
  return guard(
    [call, asks, tag],
    () =>
      html`<div class="tool" part="tool" data-state=${call.state}>
        <details ?open=${asks}>
          <summary><code>${call.name}</code> <span class="tool-state">${describeState(call, t)}</span></summary>
          ${renderValue(t(strings.toolInput), call.input ?? call.inputText, t, asks)}
          ${renderValue(t(strings.toolOutput), call.output, t)}
        </details>
        ${call.state === 'failed' && call.error ? html`<p class="tool-error">${excerpt(t.failure(call.error, call.problem), t)}</p>` : nothing}
        ${asks ? renderApproval(call, message, panel) : nothing}
        ${hasElement ? html`<div class="tool-result">${keptElement(tag, { call })}</div>` : nothing}
      </div>`,
  );
}

/** What the person is asked to approve is shown `whole`. */
function renderValue(label: string, value: Json | undefined, t: Translate, whole = false): unknown {
  if (value === undefined || value === '') return nothing;
  const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2);
  const shown = whole ? text : excerpt(text, t);
  return html`<small>${label}</small>
    <pre class="excerpt" dir="auto" role="group" aria-label=${label} tabindex="0" .textContent=${shown}></pre>`;
}

function renderApproval(call: ToolPart, message: Message, { store, t }: Panel): TemplateResult {
  const answer = (approved: boolean): unknown =>
    singleClick((event) => {
      (event.target as Element).closest('.tool')?.querySelector('summary')?.focus({ preventScroll: true });
      store.answerApproval(message.id, call.id, approved);
    });
  return html`<div class="approval">
    <span role="alert">${call.question || t(strings.toolQuestion, message.name, call.name)}</span>
    <button class="primary" @click=${answer(true)}>${t(strings.approve)}</button>
    <button @click=${answer(false)}>${t(strings.deny)}</button>
  </div>`;
}
