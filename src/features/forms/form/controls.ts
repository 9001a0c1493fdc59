/** A native control for each kind of value. */
import { html, nothing, type TemplateResult } from 'lit';
import type { Json } from '../../../core/index.js';
import type { Translate } from '../../../language/index.js';
import { inUnicodeMode } from '../../../store/schema-check/index.js';
import type { Choice, PlainSchema } from './schema.js';
import { strings } from './strings.js';

export interface Field {
  /** Of its control, and unique in the panel. */
  name: string;
  label: string;
  schema: PlainSchema;
  isRequired: boolean;
  t: Translate;
}

export interface FormControl {
  content: TemplateResult;
  /** Gives nothing for one that is left empty. It throws a `FieldFault` for what the browser does not check. */
  read(data: FormData): Json | undefined;
}

export class FieldFault extends Error {
  constructor(
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}

const INPUT_TYPES: Record<string, string> = {
  email: 'email',
  uri: 'url',
  url: 'url',
  date: 'date',
  'date-time': 'datetime-local',
  time: 'time',
  password: 'password',
};

/** Text that may be longer than this gets several lines. */
const ONE_LINE = 200;

const typedIn = (data: FormData, { name }: Field): string => String(data.get(name) ?? '').trim();

export function renderLabel({ label, isRequired, t }: Field): TemplateResult {
  return html`<span dir="auto">${label}</span>${isRequired ? nothing : html` <small>(${t(strings.optional)})</small>`}`;
}

export function renderHint({ name, schema }: Field, ...more: string[]): TemplateResult {
  return html`<small id="${name}-hint" dir="auto">${[schema.description, ...more].filter(Boolean).join(' · ')}</small>`;
}

function labelled(field: Field, control: TemplateResult, ...hints: string[]): TemplateResult {
  return html`<div class="form-field">
    <label><span>${renderLabel(field)}</span>${control}</label>${renderHint(field, ...hints)}
  </div>`;
}

function renderTextArea({ name, isRequired, schema }: Field, text: string): TemplateResult {
  return html`<textarea
    name=${name}
    rows="3"
    dir="auto"
    aria-describedby="${name}-hint"
    maxlength=${schema.maxLength ?? nothing}
    ?required=${isRequired}
    .defaultValue=${text}
  ></textarea>`;
}

export function textControl(field: Field): FormControl {
  const { name, schema, isRequired, t } = field;
  const { format = '', pattern, minLength, maxLength } = schema;
  const type = Object.hasOwn(INPUT_TYPES, format) ? INPUT_TYPES[format] : 'text';
  const given = typeof schema.default === 'string' ? schema.default : '';
  const input = html`<input
    name=${name}
    type=${type}
    dir="auto"
    aria-describedby="${name}-hint"
    value=${type === 'datetime-local' ? localTime(given) : given}
    minlength=${minLength ?? nothing}
    maxlength=${maxLength ?? nothing}
    ?required=${isRequired}
  />`;
  return {
    content: labelled(field, type === 'text' && (maxLength ?? 0) > ONE_LINE ? renderTextArea(field, given) : input),
    read(data) {
      const text = type === 'password' ? String(data.get(name)) : typedIn(data, field);
      if (!text) return undefined;
      if (type === 'datetime-local') return new Date(text).toISOString();
      if (type === 'time') return text.padEnd('00:00:00'.length, ':00');
      // The attribute of that name has to match the whole text, and a schema's pattern only some of it.
      if (pattern && !new RegExp(inUnicodeMode(pattern), 'u').test(text))
        throw new FieldFault(name, t(strings.notInFormat));
      return text;
    },
  };
}

function localTime(instant: string): string {
  const time = new Date(instant);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 16) ?? '';
}

export function numberControl(field: Field): FormControl {
  const { name, schema, isRequired } = field;
  const input = html`<input
    name=${name}
    type="number"
    aria-describedby="${name}-hint"
    step=${schema.type === 'integer' ? 1 : 'any'}
    min=${schema.minimum ?? nothing}
    max=${schema.maximum ?? nothing}
    value=${schema.default ?? nothing}
    ?required=${isRequired}
  />`;
  return {
    content: labelled(field, input),
    read: (data) => (typedIn(data, field) ? Number(data.get(name)) : undefined),
  };
}

/** One that is not ticked is an answer too, so it has to be ticked only where the schema takes nothing else. */
export function flagControl(field: Field): FormControl {
  const { name, label, schema, isRequired } = field;
  return {
    content: html`<div class="form-field">
      <label class="tick">
        <input
          name=${name}
          type="checkbox"
          aria-describedby="${name}-hint"
          ?checked=${schema.default === true}
          ?required=${isRequired && schema.const === true}
        />
        <span dir="auto">${label}</span>
      </label>
      ${renderHint(field)}
    </div>`,
    read: (data) => data.has(name),
  };
}

export function choiceControl(field: Field, choices: readonly Choice[]): FormControl {
  const { name, schema, isRequired } = field;
  const select = html`<select name=${name} aria-describedby="${name}-hint" ?required=${isRequired}>
    <option value=""></option>
    ${choices.map(({ value, label }, at) => html`<option value=${at} ?selected=${value === schema.default}>${label}</option>`)}
  </select>`;
  return { content: labelled(field, select), read: (data) => choices[Number.parseInt(typedIn(data, field))]?.value };
}

export function choicesControl(field: Field, choices: readonly Choice[]): FormControl {
  const { name, schema, isRequired, t } = field;
  const { minItems = 0, maxItems = choices.length } = schema;
  const ticked = [schema.default].flat();
  const renderChoice = ({ value, label }: Choice, at: number): TemplateResult =>
    html`<label class="tick">
      <input name=${name} type="checkbox" value=${at} ?checked=${ticked.includes(value)} /><span dir="auto"
        >${label}</span
      >
    </label>`;
  return {
    content: html`<fieldset aria-describedby="${name}-hint">
      <legend>${renderLabel(field)}</legend>
      ${renderHint(field)}${choices.map(renderChoice)}
    </fieldset>`,
    read(data) {
      const values = choices.filter((_, at) => data.getAll(name).includes(`${at}`)).map(({ value }) => value);
      if (values.length === 0 && !isRequired) return undefined;
      if (values.length >= minItems && values.length <= maxItems) return values;
      throw new FieldFault(name, t(strings.chooseBetween, minItems, maxItems));
    },
  };
}

export function linesControl(field: Field): FormControl {
  const text = [field.schema.default ?? []].flat().join('\n');
  return {
    content: labelled(field, renderTextArea(field, text), field.t(strings.oneALine)),
    read(data) {
      const text = typedIn(data, field);
      return text ? text.split('\n').flatMap((line) => line.trim() || []) : undefined;
    },
  };
}

/** For what no other control can hold. */
export function jsonControl(field: Field): FormControl {
  const { name, schema, t } = field;
  return {
    content: labelled(
      field,
      renderTextArea(field, JSON.stringify(schema.default ?? undefined) ?? ''),
      t(strings.asJson),
    ),
    read(data) {
      const text = typedIn(data, field);
      try {
        return text ? (JSON.parse(text) as Json) : undefined;
      } catch {
        throw new FieldFault(name, t(strings.notInFormat));
      }
    },
  };
}
