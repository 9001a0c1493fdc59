import { isSameJson, type FilePart } from '../../core/index.js';
import { FILE_NAME, HEARTBEAT_MS, type Welcome } from '../../protocol/index.js';
import { rightsOf, type Person, type Slots } from '../access/index.js';
import { encodeEvent, Reader, type Outlet, type Room } from '../rooms/index.js';

const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

/** A page has to refuse a file at once, so the backends are asked in advance about each kind. */
function welcome({ store, services }: Room, person: Person): Welcome {
  const { id, name, isVisitor, manage } = person;
  const ask = (file: Omit<FilePart, 'type' | 'name'>): string | null =>
    store.refusesFile({ type: 'file', name: FILE_NAME, ...file }) ?? null;
  const fileRefusals = {
    ...Object.fromEntries(IMAGE_TYPES.map((mediaType) => [mediaType, ask({ mediaType, url: 'data:,' })])),
    text: ask({ mediaType: 'text/plain', content: '' }),
    other: ask({ mediaType: 'application/octet-stream', url: 'data:,' }),
  };
  const { backends, config } = services;
  const adapters = [backends.adapter ?? [], Object.values(backends.adapters)].flat();
  return {
    type: 'welcome',
    personId: id,
    name,
    isVisitor,
    rights: rightsOf(person),
    hasStaff: !!config.hasStaff,
    model: backends.adapter?.model,
    models: manage ? [...backends.models] : [],
    takesCommands: adapters.some((adapter) => !!adapter.command),
    fileBytes: config.limits.fileBytes,
    fileRefusals,
  };
}

/** Opens a person's event stream. It ends once `askAgain` gives them other rights, or none. */
export function openStream(
  room: Room,
  person: Person,
  outlet: Outlet,
  streams: Slots,
  askAgain: () => Promise<Person>,
): Reader {
  const { limits, shareInstructions } = room.services.config;
  const greeting = encodeEvent(welcome(room, person));
  const release = streams.take(person);
  const reader = new Reader(outlet, limits.bufferBytes, () => {
    clearInterval(heartbeat);
    room.broadcast.readers.delete(reader);
    release();
  });
  const heartbeat = setInterval(() => {
    askAgain().then(
      (now) => (isSameJson(rightsOf(now), rightsOf(person)) ? reader.beat() : reader.close()),
      () => reader.close(),
    );
  }, HEARTBEAT_MS);
  reader.send(greeting);
  room.broadcast.add(reader, { id: person.id, shareInstructions });
  return reader;
}
