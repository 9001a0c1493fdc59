import { html } from 'lit';
import type { Json } from '../../../core/index.js';
import type { Translate } from '../../../language/index.js';
import {
  choiceControl,
  choicesControl,
  flagControl,
  jsonControl,
  linesControl,
  numberControl,
  renderHint,
  renderLabel,
  textControl,
  type FormControl,
  type Field,
} from './controls.js';
import { choicesOf, labelFrom, plain, type Schema } from './schema.js';
import { strings } from './strings.js';

/** An object past either limit is typed as JSON. A schema that refers to itself has no end. */
const MAX_DEPTH = 4;
const MAX_FIELDS = 200;

/** The controls for a schema, and how to read their value. `prefix` keeps their names apart from other forms'. */
export function controlsFor(root: Schema, prefix: string, t: Translate): FormControl {
  let count = 0;

  function objectControl(field: Field, depth: number): FormControl {
    const { properties = {}, required = [] } = field.schema;
    const members = Object.entries(properties).map(([key, given]) => {
      const schema = plain(given, root);
      const isRequired = field.isRequired && required.includes(key) && !schema.isNullable;
      const label = schema.title ?? labelFrom(key);
      const control = controlFor({ name: `${prefix}-${++count}`, label, schema, isRequired, t }, depth + 1);
      return { key, control, ifEmpty: required.includes(key) && schema.isNullable ? null : undefined };
    });
    const controls = members.map(({ control }) => control.content);
    const group = html`<fieldset aria-describedby="${field.name}-hint">
      <legend>${renderLabel(field)}</legend>
      ${renderHint(field)}${controls}
    </fieldset>`;
    return {
      content: depth > 0 ? group : html`${controls}`,
      read(data) {
        const entries = members.map(({ key, control, ifEmpty }) => [key, control.read(data) ?? ifEmpty] as const);
        const isLeftOut = !field.isRequired && entries.every(([, value]) => !value && value !== 0);
        return isLeftOut ? undefined : (Object.fromEntries(entries) as Json);
      },
    };
  }

  function controlFor(field: Field, depth: number): FormControl {
    const { type, properties, items, anyOf, oneOf } = field.schema;
    if (type === 'boolean') return flagControl(field);
    const choices = choicesOf(field.schema);
    if (choices) return choiceControl(field, choices);
    if (type === 'number' || type === 'integer') return numberControl(field);
    if (type === 'array') {
      const item = plain(items, root);
      const itemChoices = choicesOf(item);
      if (itemChoices) return choicesControl(field, itemChoices);
      return item.type === 'string' ? linesControl(field) : jsonControl(field);
    }
    // An object without properties at the top is a question of yes or no.
    if (properties || (type === 'object' && depth === 0)) {
      const fits = depth < MAX_DEPTH && count + Object.keys(properties ?? {}).length <= MAX_FIELDS;
      return fits ? objectControl(field, depth) : jsonControl(field);
    }
    const takesText = !type && (anyOf ?? oneOf ?? [{ type: 'string' }]).some((option) => option.type === 'string');
    return type === 'string' || takesText ? textControl(field) : jsonControl(field);
  }

  const schema = plain(root, root);
  return controlFor({ name: prefix, label: schema.title ?? t(strings.answer), schema, isRequired: true, t }, 0);
}
