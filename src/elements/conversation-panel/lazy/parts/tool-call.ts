import { html, nothing, type TemplateResult } from 'lit';
import { directive, Directive } from 'lit/directive.js';
import { guard } from 'lit/directives/guard.js';
import type { Json, Message, ToolPart } from '../../../../core/index.js';
import type { Translate } from '../../../../language/index.js';
import type { PanelContext } from '../../panel-context.js';
import { excerpt } from './excerpt.js';
import { strings } from './strings.js';

const CUSTOM_TAG = /^[a-z][\w.]*-[\w.-]*$/i;

/** Keeps one element for a call, so that what the person did in it survives the rest of the reply. */
class ToolElement extends Directive {
  #element?: HTMLElement;

  render(tag: string, call: ToolPart): HTMLElement {
    if (this.#element?.localName !== tag.toLowerCase()) this.#element = document.createElement(tag);
    return Object.assign(this.#element, { call });
  }
}

const toolElement = directive(ToolElement);

export function renderToolCall(call: ToolPart, message: Message, panel: PanelContext): unknown {
  const { t } = panel;
  const asks = call.state === 'approval' && message.status === 'streaming';
  const tag = panel.store.$settings.get().tools?.find(({ name }) => name === call.name)?.element ?? '';
  const hasElement = call.state === 'done' && CUSTOM_TAG.test(tag);
  const status = (call.state === 'running' && call.progress) || t(strings.toolState[call.state]);
  return guard(
    [call, asks, tag],
    () =>
      html`<div class="tool" part="tool" data-state=${call.state}>
        <details ?open=${asks}>
          <summary><code>${call.name}</code> <span class="tool-state">${status}</span></summary>
          ${renderValue(t(strings.toolInput), call.input ?? call.inputText, t, asks)}
          ${renderValue(t(strings.toolOutput), call.output, t)}
        </details>
        ${call.state === 'failed' && call.error ? html`<p class="tool-error">${excerpt(t(call.error), t)}</p>` : nothing}
        ${asks ? renderApproval(call, message, panel) : nothing}
        ${hasElement ? html`<div class="tool-result">${toolElement(tag, call)}</div>` : nothing}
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

function renderApproval(call: ToolPart, message: Message, { store, t }: PanelContext): TemplateResult {
  const answer = (approved: boolean) => (event: MouseEvent) => {
    // The second click of a double click could land on the next question.
    if (event.detail > 1) return;
    (event.target as Element).closest('.tool')?.querySelector('summary')?.focus({ preventScroll: true });
    store.answerApproval(message.id, call.id, approved);
  };
  return html`<div class="approval">
    <span role="alert">${call.question || t(strings.toolQuestion, message.name, call.name)}</span>
    <button class="primary" @click=${answer(true)}>${t(strings.approve)}</button>
    <button @click=${answer(false)}>${t(strings.deny)}</button>
  </div>`;
}
