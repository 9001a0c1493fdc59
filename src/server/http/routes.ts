import type { ServerResponse } from 'node:http';
import { ReadableStream } from 'node:stream/web';
import type { Context, Hono } from 'hono';
import { within } from '../../http/index.js';
import {
  changesBody,
  commandBody,
  MAX_MESSAGE_SPAN,
  NEXT_PAGE_HEADER,
  protocolProblems,
  removeBody,
  VISITOR_HEADER,
} from '../../protocol/index.js';
import { coreProblems, failureOf, type Right } from '../../core/index.js';
import {
  Gate,
  identifyPerson,
  keyOf,
  Listing,
  readConversationId,
  Slots,
  visitorCookie,
  type Person,
} from '../access/index.js';
import { readBody, readBytes } from './body.js';
import { forbidden, HttpError, malformed, unavailable } from '../errors.js';
import { problems } from '../problems.js';
import { openStream } from './event-stream.js';
import { alreadySent, NodeOutlet, StreamOutlet } from './outlet.js';
import {
  applyChange,
  fileTooLarge,
  readMessagePage,
  sizeIfReadable,
  storeFile,
  type Rooms,
  type Services,
  type Span,
} from '../rooms/index.js';

/** Shorter than a page's patience with its storage. */
const COMMIT_MS = 8000;

const STREAM_HEADERS = { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' };

/** Whatever a file holds, a browser that is led to it saves it, and runs none of it. */
const FILE_HEADERS = {
  'content-type': 'application/octet-stream',
  'content-disposition': 'attachment',
  'content-security-policy': "default-src 'none'; sandbox",
  'cross-origin-resource-policy': 'same-origin',
};

/** What is known of a request besides itself. `response` is there only if nothing but Node is in front of us. */
export interface Arrival {
  address?: string;
  response?: ServerResponse;
}

export type RouteEnv = { Bindings: Arrival; Variables: { conversationId?: string; person?: Person } };

/** The work goes on, and a retry finds its result. */
function inTime<Result>(work: Promise<Result>): Promise<Result> {
  return within(COMMIT_MS, work, () => {
    throw unavailable();
  });
}

function requireRight(person: Person, right: Right): void {
  if (!person[right]) throw forbidden(coreProblems.failure(`needs-right-${right}`));
}

/** A page says whose change it holds, since someone else may have signed in meanwhile. */
function requireSamePerson(person: Person, personId: string | undefined): void {
  if (personId && personId !== person.id) throw forbidden(protocolProblems.failure('other-person'));
}

function readSpan({ req }: Context): Span {
  const [from, to, skip] = [Number(req.query('from')), Number(req.query('to')), Number(req.query('skip') ?? 0)];
  if (!Number.isSafeInteger(skip) || skip < 0) throw malformed('"skip" must be a whole number from 0 up.');
  if (Number.isSafeInteger(from) && Number.isSafeInteger(to) && from >= 0 && to - from <= MAX_MESSAGE_SPAN)
    return { from, to, skip };
  throw malformed(`"from" and "to" must be depths at most ${MAX_MESSAGE_SPAN} apart.`);
}

export function addRoutes(app: Hono<RouteEnv>, services: Services, rooms: Rooms): void {
  const { config, storage } = services;
  const { limits } = config;
  const gate = new Gate(config);
  const listing = new Listing(config, storage);
  const streams = new Slots('streams', limits.streams, limits.serverStreams, true);
  const uploads = new Slots('uploads', limits.uploads, limits.serverUploads, true);

  async function admit(c: Context<RouteEnv>, conversationId?: string): Promise<Person> {
    const person = await gate.admit(c.req.raw, c.env.address, conversationId);
    c.set('person', person);
    if (person.newSecret) {
      c.header('set-cookie', visitorCookie(c.req.raw, person.newSecret));
      c.header(VISITOR_HEADER, person.newSecret);
    }
    return person;
  }

  async function enter(c: Context<RouteEnv>): Promise<{ id: string; key: string; person: Person }> {
    const id = readConversationId(c.req.query('conversation'));
    c.set('conversationId', id);
    const person = await admit(c, id);
    return { id, person, key: keyOf(person, id) };
  }

  app.get('/events', async (c) => {
    const { id, key, person } = await enter(c);
    // Hono answers HEAD by dropping the body of GET, which would leave the stream open.
    if (c.req.raw.method === 'HEAD') return c.body(null);
    const request = c.req.raw;
    const { response } = c.env;
    const outlet = response ? new NodeOutlet(response, c.body(null, 200, STREAM_HEADERS).headers) : new StreamOutlet();
    const reader = await rooms.use(key, (room) =>
      openStream(room, person, outlet, streams, () => identifyPerson(config, request, id)),
    );
    // The signal knows nothing of a client that left while the host app's middleware was at work.
    if (request.signal.aborted || response?.destroyed) reader.close();
    else request.signal.addEventListener('abort', () => reader.close());
    return 'body' in outlet ? c.body(outlet.body, 200, STREAM_HEADERS) : alreadySent();
  });

  app.get('/person', async (c) => c.json({ personId: (await enter(c)).person.id }));

  app.post('/changes', async (c) => {
    const { key, person } = await enter(c);
    const { changes, personId } = await readBody(c, changesBody, limits.bodyBytes);
    requireSamePerson(person, personId);
    let revision = 0;
    for (const [index, change] of changes.entries()) {
      if (index > 0) gate.count(c.req.raw, c.env.address, person);
      const applying = rooms.use(key, (room) => room.inOrder(() => applyChange(room, person, change)));
      revision = Math.max(revision, await inTime(applying));
    }
    return c.json({ revision });
  });

  app.get('/messages', async (c) => {
    const { key, person } = await enter(c);
    return c.json(await readMessagePage(services, key, person, readSpan(c)));
  });

  app.post('/file', async (c) => {
    const { key, person } = await enter(c);
    requireRight(person, 'speak');
    requireSamePerson(person, c.req.query('personId'));
    const release = uploads.take(person);
    try {
      const tooLarge = (): HttpError => fileTooLarge(services, c.req.query('fileName')?.slice(0, 500) ?? 'The file');
      const bytes = await readBytes(c, 'application/octet-stream', limits.fileBytes, tooLarge);
      return c.json({ id: await storeFile(services, key, person, bytes) });
    } finally {
      release();
    }
  });

  app.get('/file', async (c) => {
    const { key, person } = await enter(c);
    const id = c.req.query('id') ?? '';
    const bytes = /^[\w-]+$/.test(id) ? await sizeIfReadable(services, key, person.id, id) : undefined;
    if (bytes === undefined) throw new HttpError(404, problems.failure('server-no-such-file'));
    return c.body(ReadableStream.from(storage.files.read(id)) as never, 200, {
      ...FILE_HEADERS,
      'content-length': String(bytes),
    });
  });

  app.post('/command', async (c) => {
    const { key, person } = await enter(c);
    const { command } = await readBody(c, commandBody, limits.bodyBytes);
    requireRight(person, command === 'end' ? 'manage' : 'speak');
    await rooms.use(key, async (room) => {
      await room.catchUp();
      await room.store.command(command).catch((error) => Promise.reject(new HttpError(422, failureOf(error))));
    });
    return c.json({});
  });

  app.post('/remove', async (c) => {
    const { key, person } = await enter(c);
    requireRight(person, 'manage');
    const { undoable } = await readBody(c, removeBody, limits.bodyBytes);
    const remove = (): Promise<void> => (undoable ? storage.removals.removeForNow(key) : storage.remove(key));
    await rooms.use(key, (room) => room.inOrder(() => remove().then(() => room.catchUp())));
    return c.json({});
  });

  app.post('/restore', async (c) => {
    const { key, person } = await enter(c);
    requireRight(person, 'manage');
    if (await storage.removals.restore(key)) return c.json({});
    throw new HttpError(422, problems.failure('server-cannot-restore'));
  });

  // A page cannot drop an HttpOnly cookie itself. This takes no credentials, since it follows a sign-out.
  app.post('/forget', (c) => c.json({}, 200, { 'set-cookie': visitorCookie(c.req.raw) }));

  app.get('/conversations', async (c) => {
    const { summaries, next } = await listing.pageFor(await admit(c), c.req.raw, c.req.query('cursor'));
    c.header(NEXT_PAGE_HEADER, next);
    return c.json(summaries);
  });
}
