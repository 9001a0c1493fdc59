import * as v from 'valibot';
import { fitsField, wantedFor, type Field } from '../core/index.js';

/** Names the first wrong field, as in `agents[1].name`. It quotes no value, since that may be a key. */
function describeIssue([issue]: readonly [v.BaseIssue<unknown>, ...v.BaseIssue<unknown>[]]): string {
  const keys = issue.path?.map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)) ?? [];
  const field = keys.length > 0 ? `"${keys.join('').replace(/^\./, '').slice(0, 100)}"` : 'It';
  if (issue.type === 'strict_object' && issue.expected === 'never')
    return `${field} is not a known field. ${issue.message}`.trim();
  if (issue.kind === 'schema' && issue.input === undefined) return `${field} is missing.`;
  if (/object$/.test(issue.type)) return `${field} must be an object.`;
  return `${field} must be ${issue.message || (issue.expected ?? 'something else').replace(/^Array$/, 'a list')}.`;
}

/** Gives the checked value, or throws what `fail` makes of the first problem. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
  fail: (problem: string) => Error,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortEarly: true, message: '' });
  if (result.success) return result.output;
  throw fail(describeIssue(result.issues));
}

export function shortText(length: number): v.GenericSchema<string> {
  return v.pipe(v.string('text'), v.maxLength(length, `at most ${length} characters long`));
}

const WHOLE = 'a whole number from 1 up';
const AMOUNT = 'a number from 0 up';
export const count = v.pipe(v.number(WHOLE), v.safeInteger(WHOLE), v.minValue(1, WHOLE));
export const amount = v.pipe(v.number(AMOUNT), v.finite(AMOUNT), v.minValue(0, AMOUNT));
export const flag = v.boolean('true or false');

export function fitting(field: Field): v.GenericSchema {
  return v.custom((value) => fitsField(field, value), wantedFor(field));
}
