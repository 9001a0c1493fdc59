/** Reads a JSON schema for what a form needs. Generators write the same thing in many ways. */
import type { Json } from '../../../core/index.js';

export interface Schema {
  type?: string | string[];
  title?: string;
  description?: string;
  default?: Json;
  const?: Json;
  enum?: Json[];
  enumNames?: string[];
  oneOf?: Schema[];
  anyOf?: Schema[];
  allOf?: Schema[];
  $ref?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  format?: string;
  pattern?: string;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
}

/** With one `type`, and nothing left to look up. */
export interface PlainSchema extends Schema {
  type?: string;
  isNullable?: boolean;
}

export interface Choice {
  value: Json;
  label: string;
}

/** A reference may lead to itself. */
const MAX_HOPS = 10;

function lookUp(pointer: string, root: Schema): Schema | undefined {
  const keys = pointer.split('/').map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  return keys.slice(1).reduce<unknown>((inner, key) => (inner as Record<string, unknown>)?.[key], root) as Schema;
}

export function plain(given: Schema | undefined, root: Schema, hops = MAX_HOPS): PlainSchema {
  const { $ref, allOf, type, ...schema } = given ?? {};
  const options = schema.anyOf ?? schema.oneOf ?? [];
  const others = options.filter((option) => option.type !== 'null');
  const isNullable = others.length < options.length || [type].flat().includes('null');
  const [only, ...more] = $ref ? [lookUp($ref, root)] : (allOf ?? others);
  const inner = only && more.length === 0 && hops > 0 ? plain(only, root, hops - 1) : {};
  const [ownType, ...otherTypes] = [type ?? []].flat().filter((name) => name !== 'null');
  return {
    ...inner,
    ...schema,
    type: otherTypes.length > 0 ? undefined : (ownType ?? inner.type),
    isNullable: isNullable || inner.isNullable,
  };
}

/** The values to pick from, if the schema allows only some. */
export function choicesOf(schema: PlainSchema): Choice[] | undefined {
  const { enum: values, enumNames, oneOf, anyOf } = schema;
  const labelOf = (value: Json): string => (typeof value === 'string' ? value : JSON.stringify(value));
  if (values)
    return values.flatMap((value, at) => (value === null ? [] : { value, label: enumNames?.[at] ?? labelOf(value) }));
  const options = (oneOf ?? anyOf ?? [{ const: schema.const }]).filter(({ type }) => type !== 'null');
  if (options.some((option) => option.const === undefined)) return undefined;
  return options.map(({ const: value = null, title }: Schema) => ({ value, label: title ?? labelOf(value) }));
}

/** "due_date" and "dueDate" become "Due date". */
export function labelFrom(key: string): string {
  const words = key
    .replace(/[_-]+/g, ' ')
    .replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (first) => ` ${first.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}
