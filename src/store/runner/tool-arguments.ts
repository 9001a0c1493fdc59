import type { Json } from '../../core/index.js';
import { OnDemand } from '../../loading/index.js';

export const jsonSchema = new OnDemand(() => import('@cfworker/json-schema'));

const MAX_NAMED_FAULTS = 5;

export type ArgumentCheck = (schema: Json | undefined, input: Json) => string | undefined;

/** Resolves to a function that says what is wrong with a call's arguments, in words for the model. */
export async function loadArgumentCheck(): Promise<ArgumentCheck> {
  const { Validator } = await jsonSchema.require();
  return (parameters, input) => {
    // The validator writes into the schema, which is the page's.
    const schema = JSON.parse(JSON.stringify(parameters ?? {})) as { $schema?: string };
    const draft = schema.$schema?.includes('draft-04') ? '4' : '2020-12';
    const { valid, errors } = new Validator(schema, draft, false).validate(input);
    if (valid) return undefined;
    // An error that has others beneath it only repeats them.
    const causes = errors.filter(
      ({ keywordLocation }, index) => !errors[index + 1]?.keywordLocation.startsWith(`${keywordLocation}/`),
    );
    return causes
      .slice(0, MAX_NAMED_FAULTS)
      .map(({ instanceLocation, keyword, error }) => {
        const field = decodeURI(instanceLocation.slice('#/'.length));
        return `${field && `${field}: `}${keyword === 'false' ? 'This property is not allowed.' : error}`;
      })
      .join(' ');
  };
}
