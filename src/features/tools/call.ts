import { html, nothing, type TemplateResult } from 'lit';
import type { Json, ToolPart } from '../../core/index.js';
import { excerpt, renderIcon } from '../../elements/index.js';
import type { Translate } from '../../language/index.js';
import type { Panel } from '../../setup/index.js';
import { strings } from './strings.js';

const TICK = 'M5 12.5l4.5 4.5L19 7';

/** It may have gone through, so "Failed" would invite running it again. */
function isInDoubt({ problem }: ToolPart): boolean {
  return problem?.code === 'tool-outcome-unknown' || problem?.code === 'mcp-answer-lost';
}

function describeState(call: ToolPart, t: Translate, asks = false): string {
  const { state, progress, form } = call;
  if (isInDoubt(call)) return t(strings.outcomeUnknown);
  if (asks) return t(strings.waitsForYou);
  // A form says for whom it waits.
  return form ? '' : (state === 'running' && progress) || t(strings.toolState[state]);
}

const textOf = (value: Json | undefined): string =>
  typeof value === 'string' ? value : JSON.stringify(value, null, 2);

/** What the person is asked to approve is shown `whole`. */
function renderValue(label: string, value: Json | undefined, t: Translate, whole = false): unknown {
  if (value === undefined || value === '') return nothing;
  const shown = whole ? textOf(value) : excerpt(textOf(value), t);
  return html`<small>${label}</small>
    <pre class="excerpt" dir="auto" role="group" aria-label=${label} tabindex="0" .textContent=${shown}></pre>`;
}

/** For the full view: a call that opens to its arguments and result. */
export function renderCall(call: ToolPart, { t, explain }: Panel, asks: boolean): TemplateResult {
  const { name, label, state, input, inputText, output, error, problem } = call;
  const code = html`<code>${name}</code>`;
  return html`<details ?open=${asks}>
      <summary>
        ${label ? html`<span dir="auto">${label}</span>` : code}
        <span class="tool-state">${describeState(call, t, asks)}</span>
      </summary>
      ${label ? html`<div>${code}</div>` : nothing} ${renderValue(t(strings.toolInput), input ?? inputText, t, asks)}
      ${renderValue(t(strings.toolOutput), output, t)}
    </details>
    ${state === 'failed' && error ? html`<p class="tool-error">${excerpt(explain({ error, problem }), t)}</p>` : nothing}`;
}

/** Nobody approves what they cannot see, so even the simple view lists the arguments then. */
export function renderArguments({ input = {} }: ToolPart): TemplateResult {
  const entries = input && typeof input === 'object' ? Object.entries(input) : [['', input] as const];
  const rows = entries.map(
    ([key, value]) =>
      html`<dt>${key}</dt>
        <dd dir="auto" .textContent=${textOf(value)}></dd>`,
  );
  return html`<dl>${rows}</dl>`;
}

/** For the other views: its label, and how it went. One without a label is shown only while it is at work, or in doubt. */
export function renderCallLine(call: ToolPart, { t }: Panel): unknown {
  const { label, state } = call;
  if (!label && state !== 'running' && !isInDoubt(call)) return nothing;
  const isDone = state === 'done';
  return html`${isDone ? renderIcon(TICK) : nothing} <span dir="auto">${label}</span>
    <span class=${isDone ? 'visually-hidden' : 'tool-state'}>${describeState(call, t)}</span>`;
}
