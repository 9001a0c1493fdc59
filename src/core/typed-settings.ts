/** Who typed an agent's texts and the modes' settings, so that a person's own can be exported and erased. */
import { isSameJson } from './json.js';
import { findAgent, type Draft } from './state.js';
import type { Head, Json, SettingPlace } from './types/index.js';

/** The fields of an agent that hold a person's words. Whoever gave the `id` added the agent. */
const WORDED_FIELDS = ['id', 'name', 'instructions', 'description', 'avatar', 'side'];

/** `seeded` is what the author gave for that place. */
export type TypedSetting = SettingPlace & { value: Json; seeded?: Json };

const isSamePlace = (first: SettingPlace, second: SettingPlace): boolean =>
  first.field === second.field && first.agentId === second.agentId && first.mode === second.mode;

function valueAt(
  { agents, modeSettings }: Head | Head['seed'],
  { agentId, mode, field }: SettingPlace,
): Json | undefined {
  const fields = mode === undefined ? agents.find(({ id }) => id === agentId) : modeSettings?.[mode];
  return (fields as Record<string, Json> | undefined)?.[field];
}

/** Call it before `values` are applied. One that is as it was stays its first typist's. */
export function noteTypist({ head, stamp }: Draft, of: Omit<SettingPlace, 'field'>, values: object): void {
  const personId = stamp.actor?.id;
  if (personId === undefined) return;
  const places = Object.entries(values).flatMap(([field, value]) => {
    const isWorded = of.mode !== undefined || WORDED_FIELDS.includes(field);
    return isWorded && !isSameJson(value ?? undefined, valueAt(head, { ...of, field })) ? { ...of, field } : [];
  });
  if (places.length === 0) return;
  const staying = (head.typists ?? []).filter(
    (old) => (old.agentId === undefined || findAgent(head, old.agentId)) && !places.some((it) => isSamePlace(it, old)),
  );
  head.typists = [...staying, ...places.map((place) => ({ ...place, personId }))];
}

/** An import names no typists. What it leaves as it was stays its typist's. */
export function typistsKept(before: Head, after: Head): Head['typists'] {
  return before.typists?.filter((place) => isSameJson(valueAt(before, place), valueAt(after, place)));
}

/** What this person typed, where it still holds. */
export function settingsTypedBy(head: Head, personId: string): TypedSetting[] {
  return (head.typists ?? []).flatMap(({ personId: typist, ...place }) => {
    const [value, seeded] = [valueAt(head, place), valueAt(head.seed, place)];
    return typist === personId && value !== undefined && !isSameJson(value, seeded) ? { ...place, value, seeded } : [];
  });
}
