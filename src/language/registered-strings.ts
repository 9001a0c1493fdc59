import { atom, type ReadableAtom } from 'nanostores';
import { checkStrings } from './check-strings.js';
import type { Strings } from './translate.js';

/** Such as `{ de: { Chart: 'Diagramm' }, 'pt-BR': { Chart: 'Gráfico' } }`. */
export type StringsByLanguage = Readonly<Record<string, Strings>>;

const $registered = atom<readonly ReadonlyMap<string, Strings>[]>([]);

/** Changes when an extension's strings come or go. */
export const $registeredStrings: ReadableAtom<unknown> = $registered;

/** Adds an extension's translations on top of the shipped ones. Returns a function that takes them away. */
export function registerStrings(byLanguage: StringsByLanguage): () => void {
  const added = new Map(Object.entries(byLanguage).map(([tag, strings]) => [tag.toLowerCase(), checkStrings(strings)]));
  $registered.set([...$registered.get(), added]);
  return () => $registered.set($registered.get().filter((other) => other !== added));
}

/** Those for a region, as in `pt-BR`, come on top of those for its language. */
export function registeredStringsFor(locale?: Intl.Locale): Strings {
  const tags = locale ? [locale.language, locale.baseName.toLowerCase()] : ['en'];
  return Object.assign({}, ...$registered.get().flatMap((byLanguage) => tags.map((tag) => byLanguage.get(tag))));
}
