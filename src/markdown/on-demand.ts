const RETRY_AFTER_MS = 5000;

/** Returns the module once it is there. Until then it starts loading, and calls `onLoad` when that succeeds. */
export type OnDemand<Module> = (onLoad: () => void) => Module | undefined;

function onDemand<Module>(load: () => Promise<Module>): OnDemand<Module> {
  let module: Module | undefined;
  let waiting: Set<() => void> | undefined;
  return (onLoad) => {
    if (module) return module;
    if (!waiting) {
      load().then(
        (loaded) => {
          module = loaded;
          waiting?.forEach((notify) => notify());
          waiting = undefined;
        },
        // The text is readable without it, and a later use tries again.
        () => setTimeout(() => (waiting = undefined), RETRY_AFTER_MS),
      );
    }
    (waiting ??= new Set()).add(onLoad);
    return undefined;
  };
}

export const highlighter = onDemand(() => import('./highlight.js'));
export const typesetter = onDemand(() => import('./math.js'));
export const images = onDemand(() => import('./image.js'));
export const entityTable = onDemand(() => import('./entities.js'));
export const copier = onDemand(() => import('./copy.js'));
