import type { ReactiveElement } from 'lit';
import { isNumeric, mapFields, type Field } from '../../core/index.js';
import { attributeOf } from '../../setup/index.js';

/** Each takes its value, or the text of its attribute. */
export type FieldProperties<Values> = { [Name in keyof Values]?: Values[Name] | string };

/** Keeps a number as text, as `<input>` does. Vue sets a property that it drops to 0 if that held a number. */
function holdAsText(prototype: object, name: string): void {
  const values = new WeakMap<object, unknown>();
  Object.defineProperty(prototype, name, {
    configurable: true,
    get(this: object) {
      return values.get(this);
    },
    set(this: object, value: unknown) {
      values.set(this, typeof value === 'number' ? String(value) : value);
    },
  });
}

/** A base class with a property and an attribute for each field of a table. `reflect` holds for texts and numbers. */
export function withFields<Base extends typeof ReactiveElement, Properties>(
  base: Base,
  fields: Readonly<Record<string, Field>>,
  { reflect = false } = {},
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- TypeScript knows a mixin by this signature.
): Base & (new (...parts: any[]) => Properties) {
  abstract class WithFields extends (base as typeof ReactiveElement) {
    static override properties = mapFields(fields, (field, name) => ({
      attribute: attributeOf(name),
      reflect: reflect && !field.mayBeFunction && (field.type === 'text' || isNumeric(field)),
    }));
  }
  for (const [name, field] of Object.entries(fields)) if (isNumeric(field)) holdAsText(WithFields.prototype, name);
  return WithFields as never;
}
