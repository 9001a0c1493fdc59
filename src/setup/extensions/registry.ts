import { atom, computed, type ReadableAtom } from 'nanostores';
import { failureOf } from '../../core/index.js';
import { registerStrings } from '../../language/index.js';
import { registerChatMode, registerPartKinds } from '../../store/index.js';
import { registerBackends } from '../backends.js';
import { checkExtension } from './check.js';
import type { Extension } from './extension.js';

interface Registration {
  extension: Extension;
  /** Takes back what was handed to the store and the backends. Set while the extension is in force. */
  withdraw?: () => void;
}

const $registrations = atom<readonly Registration[]>([]);

/** The last registration of each name, at the place of the first. */
function inForce(registrations: readonly Registration[]): Registration[] {
  return [...new Map(registrations.map((each) => [each.extension.name, each])).values()];
}

/** The extensions in force, in the order in which they came. */
export const $extensions: ReadableAtom<readonly Extension[]> = computed($registrations, (registrations) =>
  inForce(registrations).map(({ extension }) => extension),
);

/** Adds an extension to every conversation, whether or not it is on screen yet. Returns the function that removes it. */
export function registerExtension(extension: Extension): () => void {
  checkExtension(extension);
  const registration = { extension };
  settle([...$registrations.get(), registration]);
  return () => settle($registrations.get().filter((other) => other !== registration));
}

/** These count as registered before all others, which the page may have added through the entry for the store. */
export function registerFirst(extensions: readonly Extension[]): void {
  settle([...extensions.map((extension) => ({ extension })), ...$registrations.get()]);
}

function settle(registrations: readonly Registration[]): void {
  const wanted = inForce(registrations);
  for (const registration of $registrations.get().filter((each) => !wanted.includes(each))) {
    registration.withdraw?.();
    registration.withdraw = undefined;
  }
  for (const registration of wanted) registration.withdraw ??= handOver(registration.extension);
  $registrations.set(registrations);
}

/** The layers below keep their own registries, since they cannot look up to this one. */
function handOver({ parts, modes = [], backends, strings }: Extension): () => void {
  const undos = modes.map((mode) => registerChatMode(mode));
  if (parts) undos.push(registerPartKinds(parts));
  if (backends) undos.push(registerBackends(backends));
  if (strings) undos.push(registerStrings(strings));
  return () => undos.toReversed().forEach((undo) => undo());
}

/** Runs an extension's code. What it throws or rejects with is reported under its name. Only a result that is there at once counts. */
export function containedIn<Result>(extension: Extension, run: () => Result): Result | undefined {
  try {
    const result = run();
    if (!(result instanceof Promise)) return result;
    result.catch((error: unknown) => reportFault(extension, error));
    return undefined;
  } catch (error) {
    reportFault(extension, error);
    return undefined;
  }
}

const reportedFaults = new WeakMap<Extension, Set<string>>();

/** A view may throw at every keystroke, so a fault that repeats is reported once. */
export function reportFault(extension: Extension, error: unknown): void {
  const fault = failureOf(error).error;
  const reported = reportedFaults.get(extension) ?? new Set();
  if (!reported.has(fault)) console.error(`The extension "${extension.name}" failed.`, error);
  reportedFaults.set(extension, reported.add(fault));
}
