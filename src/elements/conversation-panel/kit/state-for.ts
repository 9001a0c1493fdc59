/** Keeps one value for each panel or store, made when it is first asked for. */
export function stateFor<Owner extends object, State>(create: (owner: Owner) => State): (owner: Owner) => State {
  const states = new WeakMap<Owner, State>();
  return (owner) => {
    if (!states.has(owner)) states.set(owner, create(owner));
    return states.get(owner) as State;
  };
}
