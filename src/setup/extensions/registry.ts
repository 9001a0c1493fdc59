import { atom, computed, type ReadableAtom } from 'nanostores';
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
function handOver({ parts = {}, modes = [], backends = {} }: Extension): () => void {
  const undos = [registerPartKinds(parts), registerBackends(backends), ...modes.map((mode) => registerChatMode(mode))];
  return () => undos.toReversed().forEach((undo) => undo());
}

/** Runs an extension's code. What it throws is reported under its name, and the result is then `undefined`. */
export function containedIn<Result>(extension: Extension, run: () => Result): Result | undefined {
  try {
    return run();
  } catch (error) {
    reportFault(extension, error);
    return undefined;
  }
}

export function reportFault({ name }: Extension, error: unknown): void {
  console.error(`The extension "${name}" failed.`, error);
}
