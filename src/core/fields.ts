/** The kinds of value that a setting, or a field of an agent, can have. */
interface ValuesByType {
  text: string;
  /** A whole number from 1 up. */
  count: number;
  /** A number from 0 up. */
  amount: number;
  flag: boolean;
  words: readonly string[];
  object: object;
  list: readonly unknown[];
  any: unknown;
}

export type FieldType = keyof ValuesByType;

export interface Field {
  type: FieldType;
  /** The only texts that it may be. */
  choices?: readonly string[];
  /** A function may stand in for the value. */
  mayBeFunction?: boolean;
}

/** `valueType` is only for the compiler: no field has it. */
export interface TypedField<Value> {
  type: FieldType;
  valueType: Value;
}

/** A field whose value has a more exact type than its kind says. */
export function typed<Value>(type: FieldType): TypedField<Value> {
  return { type } as TypedField<Value>;
}

type ValueOf<Declared extends Field> =
  Declared extends TypedField<infer Value>
    ? Value
    : Declared extends { choices: readonly (infer Choice)[] }
      ? Choice
      : ValuesByType[Declared['type']];

/** The object that a table of fields describes. */
export type ValuesOf<Table extends Record<string, Field>> = { -readonly [Name in keyof Table]: ValueOf<Table[Name]> };

/** Whether it has named fields, as an array and `null` do not. */
export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const TESTS: Record<FieldType, [wanted: string, fits: (value: unknown) => boolean]> = {
  text: ['text', (value) => typeof value === 'string'],
  count: ['a whole number from 1 up', (value) => Number.isSafeInteger(value) && (value as number) > 0],
  amount: ['a number from 0 up', (value) => Number.isFinite(value) && (value as number) >= 0],
  flag: ['true or false', (value) => typeof value === 'boolean'],
  words: ['a list of texts', (value) => Array.isArray(value) && value.every((word) => typeof word === 'string')],
  object: ['an object', isObject],
  list: ['a list', Array.isArray],
  any: ['a value', () => true],
};

export function fitsField({ type, choices, mayBeFunction }: Field, value: unknown): boolean {
  if (mayBeFunction && typeof value === 'function') return true;
  return choices ? choices.includes(value as string) : TESTS[type][1](value);
}

/** Ends the sentence "It must be …". */
export function wantedFor({ type, choices }: Field): string {
  return choices ? `one of: ${choices.join(', ')}` : TESTS[type][0];
}

export function isNumeric({ type }: Field): boolean {
  return type === 'count' || type === 'amount';
}

/** An object with an entry for each field of a table, such as the entries of a schema. */
export function mapFields<Name extends string, Declared extends Field, Value>(
  table: Readonly<Record<Name, Declared>>,
  valueOf: (field: Declared, name: Name) => Value,
): Record<Name, Value> {
  const names = Object.keys(table) as Name[];
  return Object.fromEntries(names.map((name) => [name, valueOf(table[name], name)])) as Record<Name, Value>;
}
