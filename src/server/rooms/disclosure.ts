/** Goes to the client as it is. */
export const SHOWN = 'shown';
/** Stays on the server. */
export const PRIVATE = 'private';

/**
 * What a client is told of a record. Every field has to be listed, and one that is not is never sent. A field that the
 * client cannot do without takes a function that gives a stand-in.
 */
export type Disclosure<Shape, Viewer = void> = {
  readonly [Field in keyof Required<Shape>]:
    | typeof SHOWN
    | (undefined extends Shape[Field] ? typeof PRIVATE : never)
    | ((record: Shape, viewer: Viewer) => Shape[Field]);
};

/** Makes the function that copies a record by that list. */
export function disclosing<Shape, Viewer = void>(
  disclosure: Disclosure<Shape, Viewer>,
): (record: Shape, viewer: Viewer) => Shape {
  const fields = (Object.keys(disclosure) as (keyof Shape)[]).filter((field) => disclosure[field] !== PRIVATE);
  return (record, viewer) => {
    const copy = {} as Shape;
    for (const field of fields) {
      const rule = disclosure[field];
      const value = typeof rule === 'function' ? rule(record, viewer) : record[field];
      if (value !== undefined) copy[field] = value;
    }
    return copy;
  };
}
