/** Whether every field of `next` is the very same value in `last`. */
export function hasSameFields<Fields extends object>(next: Fields, last: Fields | undefined): boolean {
  return (Object.keys(next) as (keyof Fields)[]).every((key) => next[key] === last?.[key]);
}
