import type { Json, Turn } from '../../core/index.js';
import type { Correction } from './corrections.js';

type Schema = { readonly [keyword: string]: Json | undefined };

/** What a service that enforces a schema takes of JSON Schema. */
export interface SchemaRules {
  /** The limits that it knows, such as `minimum`. The others are left to the check of the reply. */
  limits?: readonly string[];
  requiresEveryProperty?: boolean;
}

const KEPT = ['type', 'enum', 'const', 'required', '$ref', 'title', 'description'];
const SHAPES = ['type', 'enum', 'const', 'anyOf', 'oneOf', '$ref'];
/** Without these the schema would describe another value. */
const INEXPRESSIBLE = ['allOf', 'patternProperties', 'prefixItems', 'if', 'dependentSchemas'];

/** The schema of an object as such a service takes it, or nothing if that would shut out a value that the author wants. */
export function strictSchema(root: Json | undefined, rules: SchemaRules): Schema | undefined {
  const kept = [...KEPT, ...(rules.limits ?? [])];
  let fits = (root as Schema | undefined)?.type === 'object';

  const each = (schemas: Json): Schema =>
    Object.fromEntries(Object.entries(schemas ?? {}).map(([name, schema]) => [name, narrow(schema)]));

  function narrow(given: Json | undefined): Schema {
    const schema = Object(given) as Schema;
    const { properties, items, oneOf, anyOf = oneOf, additionalProperties, $defs, definitions } = schema;
    const types = [schema.type].flat();
    const names = Object.keys(properties ?? {});
    const required = [schema.required ?? []].flat();
    const isObject = types.includes('object');
    fits &&= SHAPES.some((name) => name in schema) && !INEXPRESSIBLE.some((name) => name in schema);
    if (anyOf) fits &&= Array.isArray(anyOf) && !schema.type;
    if (types.includes('array')) fits &&= !!items;
    if (isObject) {
      fits &&= !additionalProperties && names.length > 0 && required.every((name) => names.includes(name as string));
      if (rules.requiresEveryProperty) fits &&= names.every((name) => required.includes(name));
    }
    return {
      ...Object.fromEntries(
        Object.entries(schema).filter(([name]) => kept.includes(name) && (name === '$ref' || !schema.$ref)),
      ),
      properties: properties && each(properties),
      additionalProperties: isObject ? false : undefined,
      items: items && narrow(items),
      anyOf: Array.isArray(anyOf) ? anyOf.map(narrow) : undefined,
      $defs: $defs && each($defs),
      definitions: definitions && each(definitions),
    };
  }

  const narrowed = narrow(root);
  return fits ? narrowed : undefined;
}

const OPENAI_RULES: SchemaRules = {
  limits: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf', 'minItems', 'maxItems'],
  requiresEveryProperty: true,
};

/**
 * The turn's schema as both of OpenAI's protocols name it. They take only that of an object. With tools it is left to
 * the prompt, since some services refuse the two together, and on local servers the schema keeps a model from calling.
 */
export function openAIFormat({ output, tools }: Turn): { name: string; schema: Json; strict: boolean } | undefined {
  if (!output || tools.length > 0 || (output as Schema).type !== 'object') return;
  const strict = strictSchema(output, OPENAI_RULES);
  return { name: 'reply', schema: strict ?? output, strict: !!strict };
}

const ABOUT_OUTPUT = /response_format|output_config|text\.format|schema|structured output|json.mode|grammar/i;
const ABOUT_THIS_SCHEMA = /invalid schema|in context|recursi|complex|too (many|large)|conversion|\.schema\b/i;

/** The prompt asks for the JSON too, so a request can do without the field that holds the schema. */
export function dropSchemaIfRefused(field: string): Correction {
  return ({ param, reason }, body, { output }) => {
    const words = `${param} ${reason}`;
    if (!output || body[field] === undefined || !(param === field || ABOUT_OUTPUT.test(words))) return;
    return {
      says: `"${field}" is left out, and only the prompt asks for JSON`,
      once: ABOUT_THIS_SCHEMA.test(words),
      apply: (body, turn) => (turn.output ? { ...body, [field]: undefined } : body),
    };
  };
}
