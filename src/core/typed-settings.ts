/** Who typed an agent's texts and the modes' settings, so that a person's own can be exported and erased. */
import { fingerprintOf } from './fingerprint.js';
import { isSameJson } from './json.js';
import type { Draft } from './state.js';
import type { Head, Json, SettingPlace } from './types/index.js';

/** The fields of an agent that hold a person's words. Whoever gave the `id` added the agent. */
const WORDED_FIELDS = ['id', 'name', 'instructions', 'description', 'avatar', 'side'];

/** An import may bring back a value that has been replaced. The head knows the typists of this many, so that it stays small. */
const KEPT_REPLACED = 100;

type Typist = NonNullable<Head['typists']>[number];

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

/** Instructions that are taken away become empty. */
const markOf = (value: unknown): string => fingerprintOf(new TextEncoder().encode(JSON.stringify(value ?? '')));

/** Any agent of the same name has the same id, so when it was added stands for that. */
const markedField = (field: string): string => (field === 'id' ? 'addedAt' : field);
const markedAt = (head: Head, place: SettingPlace): Json | undefined =>
  valueAt(head, { ...place, field: markedField(place.field) });

/** One that was stored without a mark typed what is there now. */
export function markedTypists(head: Head): Typist[] {
  return (head.typists ?? []).map((typist) => ({ ...typist, mark: typist.mark ?? markOf(markedAt(head, typist)) }));
}

function stillHolds(head: Head, typist: Typist): boolean {
  const value = markedAt(head, typist);
  return value !== undefined && markOf(value) === typist.mark;
}

/** Call it before `values` are applied. One that is as it was stays its first typist's. */
export function noteTypist({ head, stamp }: Draft, of: Omit<SettingPlace, 'field'>, values: object): void {
  const personId = stamp.actor?.id;
  if (personId === undefined) return;
  const typed = Object.entries(values).flatMap(([field, value]): Typist | [] => {
    const place = { ...of, field };
    const isWorded = of.mode !== undefined || WORDED_FIELDS.includes(field);
    const isNew = !isSameJson(value ?? undefined, valueAt(head, place));
    return isWorded && isNew
      ? { ...place, personId, mark: markOf((values as Record<string, unknown>)[markedField(field)]) }
      : [];
  });
  if (typed.length === 0) return;
  const earlier = markedTypists(head).filter(
    (old) => !typed.some((it) => isSamePlace(it, old) && it.mark === old.mark),
  );
  const forgotten = new Set(earlier.filter((old) => !stillHolds(head, old)).slice(0, -KEPT_REPLACED));
  head.typists = [...earlier.filter((old) => !forgotten.has(old)), ...typed];
}

/** What this person typed, where it still holds or holds again. */
export function settingsTypedBy(head: Head, personId: string): TypedSetting[] {
  const theirs = markedTypists(head).filter((typist) => typist.personId === personId && stillHolds(head, typist));
  return theirs.flatMap(({ personId: _, mark, ...place }) => {
    const [value = null, seeded] = [valueAt(head, place), valueAt(head.seed, place)];
    return isSameJson(value, seeded) ? [] : { ...place, value, seeded };
  });
}
