import type { AdapterEvent } from '../../core/index.js';

type Events = AsyncGenerator<AdapterEvent>;
type Step = IteratorResult<AdapterEvent>;

/**
 * Where `outer` yields a generator, the events of that one follow, as with `yield*`. Unlike `yield*`, it does not pass
 * each of them through `outer`, which has a cost for each token.
 */
export function delegating(outer: AsyncGenerator<AdapterEvent | Events>): AsyncIterableIterator<AdapterEvent> {
  let inner: Events | undefined;

  function fromOuter(step: IteratorResult<AdapterEvent | Events>): Promise<Step> | Step {
    if (step.done || 'type' in step.value) return step as Step;
    inner = step.value;
    return next();
  }

  function fromInner(step: Step): Promise<Step> | Step {
    if (!step.done) return step;
    inner = undefined;
    return next();
  }

  function fail(error: unknown): Promise<Step> {
    inner = undefined;
    return outer.throw(error).then(fromOuter);
  }

  function next(): Promise<Step> {
    return inner ? inner.next().then(fromInner, fail) : outer.next().then(fromOuter);
  }

  return {
    next,
    async return() {
      await inner?.return(undefined);
      await outer.return(undefined);
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
