import { branchTo, type Head, type Message } from '../../core/index.js';
import { MAX_QUOTED_LENGTH } from './limits.js';

type Linked = Pick<Head, 'leafId' | 'length' | 'opening'> &
  Record<'agents' | 'waiting', readonly { id: string }[]> & { messages: readonly Message[] };

/** Tells in constant time whether one message leads to another, from the order in which a walk of the tree meets them. */
function ancestry(messages: readonly Message[]): (fromId: string, toId: string) => boolean {
  const byDepth = messages.toSorted((a, b) => a.depth - b.depth);
  const sizes = new Map<string | null, number>();
  const sizeOf = (id: string | null): number => sizes.get(id) ?? 1;
  for (const { id, parentId } of byDepth.toReversed()) sizes.set(parentId, sizeOf(parentId) + sizeOf(id));

  const places = new Map<string, number>();
  const nextFree = new Map<string | null, number>();
  for (const { id, parentId } of byDepth) {
    const place = nextFree.get(parentId) ?? 0;
    places.set(id, place);
    nextFree.set(parentId, place + sizeOf(id)).set(id, place + 1);
  }
  return (fromId, toId) => {
    const distance = (places.get(toId) ?? NaN) - (places.get(fromId) ?? NaN);
    return distance >= 0 && distance < sizeOf(fromId);
  };
}

function* brokenReferences(file: Linked): Generator<[field: string, problem: string]> {
  const { messages, leafId, length, opening } = file;
  for (const list of ['agents', 'waiting', 'messages'] as const) {
    const seen = new Set<string>();
    for (const [index, { id }] of file[list].entries()) {
      if (seen.has(id)) yield [`${list}[${index}].id`, `"${id}" is used twice`];
      seen.add(id);
    }
  }

  const byId = new Map<string | null, Message>(messages.map((message) => [message.id, message]));
  const lengthUpTo = (id: string | null): number => (byId.get(id)?.depth ?? -1) + 1;
  for (const [index, { parentId, depth }] of messages.entries()) {
    if (parentId !== null && !byId.has(parentId))
      yield [`messages[${index}].parentId`, `there is no message "${parentId}"`];
    if (depth !== lengthUpTo(parentId))
      yield [`messages[${index}].depth`, `its parent makes it ${lengthUpTo(parentId)}`];
  }
  if (leafId !== null && !byId.has(leafId)) yield ['leafId', `there is no message "${leafId}"`];
  if (leafId === null && messages.length > 0) yield ['leafId', 'it names none of the messages'];
  if (length !== lengthUpTo(leafId)) yield ['length', `leafId makes it ${lengthUpTo(leafId)}`];
  if (opening && branchTo(messages, leafId, 0)[opening.depth]?.id !== opening.id) {
    yield ['opening', `the active branch has no message "${opening.id}" at depth ${opening.depth}`];
  }

  const leadsTo = ancestry(messages);
  for (const [index, { parentId, depth, groupId, versions = [] }] of messages.entries()) {
    for (const [place, version] of versions.entries()) {
      const field = `messages[${index}].versions[${place}]`;
      const other = byId.get(version.id);
      const isParallel = groupId && other?.groupId === groupId && other.depth === depth;
      if (other?.parentId !== parentId && !isParallel)
        yield [`${field}.id`, `no message "${version.id}" has the same parent`];
      if (!leadsTo(version.id, version.leafId))
        yield [`${field}.leafId`, `no message "${version.leafId}" follows that version`];
      const wanted = lengthUpTo(version.leafId);
      if (version.length !== wanted) yield [`${field}.length`, `its leafId makes it ${wanted}`];
    }
  }
}

/** Names the first id or depth that does not fit the rest. */
export function findBrokenReference(file: Linked): { field: string; detail: string } | undefined {
  const [first] = brokenReferences(file);
  return first && { field: first[0], detail: first[1].slice(0, MAX_QUOTED_LENGTH) };
}
