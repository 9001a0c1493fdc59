import type { ConversationStore, Settings } from '../store/index.js';

type Name = keyof Settings;
type Values = Partial<Record<Name, unknown>>;

interface Stack {
  /** Of two that name a setting, the later counts. */
  layers: Set<SettingsLayer>;
  /** The store's own settings that a layer has replaced. They come back when no layer names them. */
  replaced: Values;
}

const stacks = new WeakMap<ConversationStore, Stack>();

/** The store may refuse one of these, and that must not take the backend with it. */
const REFUSABLE: readonly Name[] = ['modeSettings', 'agents', 'mode'];

/** How long the agents of an element that has left wait for those of the element in its place. */
const AGENTS_DELAY_MS = 100;
/** An element that says no more than these only shows a conversation. */
const OF_A_VIEWER: readonly string[] = ['userName', 'locked'];

/**
 * What one element says about a store, on top of the store's own settings. It outlasts the element, since a reply goes
 * on after that has left the page, until another element describes the conversation in its place.
 */
export class SettingsLayer {
  isPresent = true;
  readonly #store: ConversationStore;
  readonly #stack: Stack;
  #values: Values = {};

  constructor(store: ConversationStore) {
    this.#store = store;
    this.#stack = stacks.get(store) ?? { layers: new Set(), replaced: {} };
    stacks.set(store, this.#stack);
  }

  storesOwn<Key extends Name>(name: Key): Settings[Key] {
    const { replaced } = this.#stack;
    return (name in replaced ? replaced : this.#store.$settings.get())[name] as Settings[Key];
  }

  /** Replaces what this layer says. Returns what the store has refused. */
  say(wanted: Settings): string[] {
    if (Object.values(wanted).some((value) => value !== undefined)) this.#takeOver(wanted);
    const names = Object.keys({ ...this.#values, ...wanted }) as Name[];
    const changed = names.filter((name) => !isSameSetting(name, wanted[name], this.#values[name]));
    const groups = [
      changed.filter((name) => !REFUSABLE.includes(name)),
      changed.filter((name) => name === 'modeSettings'),
      changed.filter((name) => name === 'agents' || name === 'mode'),
    ];
    return groups.flatMap((group) => {
      try {
        if (group.length) this.#change(Object.fromEntries(group.map((name) => [name, wanted[name]])));
        return [];
      } catch (error) {
        return (error as Error).message;
      }
    });
  }

  /** Inherits from the elements that have left, so that what they said and this one does not is taken back. */
  #takeOver(wanted: Settings): void {
    const { layers } = this.#stack;
    layers.add(this);
    for (const other of layers) {
      if (other.isPresent || other === this) continue;
      // A framework may render the agents a moment after the element.
      const { agents, ...rest } = other.#values;
      const left = !wanted.agents && agents ? { agents } : undefined;
      Object.assign(this.#values, left ? rest : other.#values);
      other.#values = left ?? {};
      if (!left) layers.delete(other);
      else if (describesConversation(wanted)) setTimeout(() => this.#takeBackAgentsOf(other), AGENTS_DELAY_MS);
    }
  }

  #takeBackAgentsOf(other: SettingsLayer): void {
    if (this.isPresent && !other.isPresent && other.#values.agents) other.#change({ agents: undefined });
  }

  #change(changes: Values): void {
    const { layers, replaced } = this.#stack;
    const names = Object.keys(changes) as Name[];
    const others = [...layers].filter((layer) => layer !== this);
    const fromOthers = (name: Name): unknown => others.map((layer) => layer.#values[name]).findLast(isSaid);
    const own = Object.fromEntries(names.map((name) => [name, this.storesOwn(name) ?? EMPTY[name]]));
    this.#store.configure(
      Object.fromEntries(names.map((name) => [name, changes[name] ?? fromOthers(name) ?? own[name]])),
    );
    for (const name of names) {
      if (isSaid(changes[name])) this.#values[name] = changes[name];
      else Reflect.deleteProperty(this.#values, name);
      if (isSaid(changes[name] ?? fromOthers(name))) replaced[name] = own[name];
      else Reflect.deleteProperty(replaced, name);
    }
  }
}

/** The store takes `undefined` for these to mean that they stay as they are. */
const EMPTY: Values = { agents: [], modeSettings: {} };

const isSaid = (value: unknown): boolean => value !== undefined;

function describesConversation(settings: Settings): boolean {
  return Object.entries(settings).some(([name, value]) => isSaid(value) && !OF_A_VIEWER.includes(name));
}

function isSameSetting(name: Name, first: unknown, second: unknown): boolean {
  return name === 'adapter' ? first === second : isSame(first, second);
}

/** Compares plain data by value, and functions and class instances by identity. */
export function isSame(first: unknown, second: unknown): boolean {
  if (first === second) return true;
  if (!isPlain(first) || !isPlain(second)) return false;
  return Object.keys({ ...first, ...second }).every((key) => isSame(first[key], second[key]));
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) || value?.constructor === Object;
}
