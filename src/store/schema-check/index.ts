import { Validator, type OutputUnit } from '@cfworker/json-schema';
import type { Json } from '../../core/index.js';
import { valuesIn } from './json-in-text.js';
import { outputText } from './output-text.js';
import { inUnicodeMode } from './patterns.js';

export { inUnicodeMode };

const MAX_NAMED_FAULTS = 5;

/** Leaves out errors that only sum up others, and the "not allowed" that a declared property gets for a wrong value. */
function causesAmong(errors: readonly OutputUnit[]): OutputUnit[] {
  const leaves = errors.filter(({ keyword, keywordLocation }, index) => {
    const next = errors[index + 1];
    const sumsUp = next?.keywordLocation.startsWith(`${keywordLocation}/`) || next?.keyword === 'false';
    return keyword === 'false' || (keyword !== '$ref' && !sumsUp);
  });
  const places = leaves.filter(({ keyword }) => keyword !== 'false').map((leaf) => `${leaf.instanceLocation}/`);
  return leaves
    .slice(0, 2 * MAX_NAMED_FAULTS)
    .filter(
      ({ keyword, instanceLocation }) =>
        keyword !== 'false' || !places.some((place) => place.startsWith(`${instanceLocation}/`)),
    );
}

function describe({ instanceLocation, keyword, error }: OutputUnit): string {
  const field = decodeURI(instanceLocation.slice('#/'.length));
  return `${field && `${field}: `}${keyword === 'false' ? 'This property is not allowed.' : error}`;
}

/** What is wrong with a call's arguments, an answer or a reply, in words, or nothing if it fits the schema. */
export function faultsIn(value: Json, given: Json | undefined): string | undefined {
  // The validator writes into the schema, which is the page's.
  const schema = JSON.parse(JSON.stringify(given ?? {}), (key, field: Json) =>
    key === 'pattern' && typeof field === 'string' ? inUnicodeMode(field) : field,
  ) as { $schema?: string };
  const draft = schema.$schema?.includes('draft-04') ? '4' : '2020-12';
  const { valid, errors } = new Validator(schema, draft, false).validate(value);
  return valid ? undefined : causesAmong(errors).slice(0, MAX_NAMED_FAULTS).map(describe).join(' ');
}

/** The value in a reply that fits the schema, or else what is wrong with the likeliest one. */
export function readValue(text: string, schema: Json): { value: Json; text: string } | { faults: string } {
  const values = valuesIn(text);
  // Asked for a string, a model often leaves out the quotation marks.
  if ((schema as { type?: Json }).type === 'string' && text.trim()) values.push(text.trim());
  const faults: string[] = [];
  for (const value of values) {
    const fault = faultsIn(value, schema);
    if (!fault) return { value, text: outputText(value) };
    faults.push(fault);
  }
  return { faults: faults[0] ?? 'It holds no complete JSON value.' };
}
