import type { DataPart, Json } from '../core/index.js';
import { contained } from './contained.js';
import { Registry } from './registry.js';

/** A kind of data part, as far as the store knows it. */
export interface PartKind {
  /** What agents and exports get in place of the part. */
  toText?(data: Json): string;
}

const partKinds = new Registry<PartKind>();

/** Of two kinds with one name, the later counts until it is unregistered. Returns the function that does that. */
export function registerPartKinds(kinds: Readonly<Record<string, PartKind>>): () => void {
  return partKinds.add(Object.entries(kinds));
}

/** The part to store. It has its own copy of the data, and its text, so that no later reader needs the extension. */
export function createDataPart({ name, data, id }: Omit<DataPart, 'text'>): DataPart {
  if (!name || typeof name !== 'string') throw new TypeError('A data event needs a name.');
  const json = JSON.stringify(data) ?? 'null';
  const part: DataPart = { type: 'data', name, data: JSON.parse(json) as Json };
  if (id !== undefined && id !== null) part.id = String(id);
  contained(() => {
    const text = partKinds.find(name)?.toText?.(JSON.parse(json) as Json);
    if (text) part.text = String(text);
  });
  return part;
}
