import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Json, Message, ToolPart } from '../../../core/index.js';
import { adoptStyles, singleClick } from '../../../elements/index.js';
import type { Panel } from '../../../setup/index.js';
import { FieldFault } from './controls.js';
import { controlsFor } from './fields.js';
import type { Schema } from './schema.js';
import { strings } from './strings.js';
import { styles } from './styles.js';

function clearFaults({ currentTarget }: Event): void {
  for (const control of (currentTarget as HTMLFormElement).elements)
    (control as HTMLInputElement).setCustomValidity('');
}

/** The browser says what is wrong, beside the control. */
function pointOut(form: HTMLFormElement, { field, message }: FieldFault): void {
  form.querySelector<HTMLInputElement>(`[name="${field}"]`)?.setCustomValidity(message);
  form.reportValidity();
}

export function renderForm({ id: callId, form = {} }: ToolPart, message: Message, panel: Panel): unknown {
  const { t, store } = panel;
  const { id, personName, schema, fault } = form;
  adoptStyles(panel.root, styles);
  // On the server, only the person who is asked is sent the form's id.
  if (!id) return personName && html`<p class="form-waits">${t(strings.waitingFor, personName)}</p>`;

  const controls = controlsFor(schema as Schema, `form-${id}`, t);
  const give = (answer: Json): void => {
    panel.focusThread();
    void panel.attempt(() => store.answerForm(message.id, callId, answer));
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const element = event.currentTarget as HTMLFormElement;
    try {
      give(controls.read(new FormData(element)) ?? '');
    } catch (error) {
      if (!(error instanceof FieldFault)) throw error;
      pointOut(element, error);
    }
  };
  return keyed(
    id,
    html`<form class="question" part="form" aria-labelledby="form-${id}-title" @submit=${submit} @input=${clearFaults}>
      <p id="form-${id}-title" role="alert" dir="auto">${form.message || t(strings.question, message.name)}</p>
      ${controls.content} ${fault ? html`<p class="form-fault" role="alert">${t(strings.refused, fault)}</p>` : nothing}
      <div class="form-buttons">
        <button class="primary" part="form-submit">${t(strings.submit)}</button>
        <button type="button" part="form-decline" @click=${singleClick(() => give(null))}>${t(strings.decline)}</button>
      </div>
    </form>`,
  );
}
