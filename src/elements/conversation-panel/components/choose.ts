import { isTag } from '../../../setup/index.js';
import { contained } from '../../../store/index.js';
import type { Chosen, ComponentPlace, HostComponent, HostComponents } from './types.js';

type Entry = Chosen<HostComponent<object>, object>;

const FIELDS = ['tools', 'parts', 'footer', 'message'];

const isComponent = (value: unknown): value is HostComponent<object> => typeof value === 'function' || isTag(value);

/** The component for these props, if the page has one. `name` is that of the tool or the data part. */
export function chooseComponent(
  components: HostComponents,
  place: ComponentPlace,
  props: object,
  name?: string,
): HostComponent<object> | undefined {
  const given = components[place === 'tool' || place === 'part' ? (`${place}s` as const) : place];
  const byName = (given ?? {}) as Record<string, unknown>;
  // A model chooses the name.
  const entry = (name === undefined ? given : Object.hasOwn(byName, name) && byName[name]) as Entry | undefined;
  if (!entry || typeof entry !== 'object') return isComponent(entry) ? entry : undefined;
  let isWanted = false;
  contained(() => (isWanted = !entry.when || entry.when(props)));
  return isWanted && isComponent(entry.component) ? entry.component : undefined;
}

/** Names in the console what cannot be used. The rest still is. */
export function checkComponents({ tools, parts, footer, message, ...strangers }: HostComponents): void {
  for (const name of Object.keys(strangers)) {
    console.error(`components.${name} is not a place for a component. Use one of: ${FIELDS.join(', ')}.`);
  }
  const named = Object.entries({ tools, parts }).flatMap(([field, byName]) =>
    Object.entries(byName ?? {}).map(([name, entry]) => [`${field}.${name}`, entry] as const),
  );
  for (const [path, entry] of [...named, ...Object.entries({ footer, message })]) {
    if (!entry || isComponent(typeof entry === 'object' ? entry.component : entry)) continue;
    console.error(`components.${path} must be a function, the tag of a custom element, or { component, when }.`);
  }
}
