import { NEXT_PAGE_HEADER, VISITOR_HEADER, type ErrorBody } from '../../protocol/index.js';
import { checkHost, checkOrigin, knownIdOf, Slots, Space, Spending } from '../access/index.js';
import type { Config } from '../config/index.js';
import { keepHouse, openDatabase } from '../database/index.js';
import { HttpError } from '../errors.js';
import { askToInstall, USUAL_PEERS } from '../peers.js';
import { withoutRepeats } from '../without-repeats.js';
import { healthOf, loadTracing, reporterFor } from '../operations/index.js';
import { problems } from '../problems.js';
import { erasePerson, exportPerson, createBackends, Rooms, type PersonExport } from '../rooms/index.js';
import { addRoutes, type Arrival, type RouteEnv } from './routes.js';

export interface App {
  fetch(request: Request, arrival: Arrival): Response | Promise<Response>;
  isHealthy(): Promise<boolean>;
  exportPerson(id: string): Promise<PersonExport>;
  erasePerson(id: string): Promise<void>;
  close(): Promise<void>;
}

export function errorAnswer({ status, message, problem, details }: HttpError): { body: ErrorBody; init: ResponseInit } {
  const headers: Record<string, string> = details.retryAfter ? { 'retry-after': String(details.retryAfter) } : {};
  return { body: { error: message, problem, temporary: details.temporary }, init: { status, headers } };
}

/** The handler goes by the last segment of the path alone, so it works wherever it is mounted. */
function actionOf({ url }: Request): string {
  return /\/[^/]*$/.exec(new URL(url).pathname)?.[0] ?? '/';
}

export async function openApp(config: Config): Promise<App> {
  const { Hono } = await import('hono').catch(askToInstall(USUAL_PEERS));
  const { limits, onError } = config;
  const backends = createBackends(config);
  const tracing = await loadTracing();
  const { database, storage } = await openDatabase(config);
  const runningTurns = new Slots('turns', limits.runningTurns, limits.serverRunningTurns);
  const services = {
    config,
    backends,
    storage,
    runningTurns,
    onError,
    report: reporterFor(config),
    tracing,
    onUnsaved: withoutRepeats(onError),
    space: new Space(database, limits),
    spending: new Spending(database, limits),
  };
  const rooms = new Rooms(services);
  const stopHousekeeping = keepHouse(storage, config.retentionDays);
  const databaseAnswers = healthOf(database);
  const app = new Hono<RouteEnv>({ getPath: actionOf });

  app.use(async (c, next) => {
    c.header('cache-control', 'no-store, no-transform');
    c.header('x-content-type-options', 'nosniff');
    checkHost(config, c.req.raw, c.env.address);
    const origin = checkOrigin(config, c.req.raw);
    if (origin) {
      c.header('access-control-allow-origin', origin);
      c.header('access-control-allow-credentials', 'true');
      c.header('access-control-expose-headers', `${VISITOR_HEADER}, ${NEXT_PAGE_HEADER}, retry-after`);
    }
    if (c.req.method !== 'OPTIONS') return next();
    c.header('access-control-allow-headers', c.req.header('access-control-request-headers') ?? '');
    c.header('access-control-max-age', '3600');
    return c.body(null, 204);
  });
  addRoutes(app, services, rooms);
  app.notFound((c) => c.json(problems.failure('server-no-such-path'), 404));
  app.onError((error, c) => {
    if (error instanceof HttpError) {
      const { status, problem } = error;
      const { conversationId, person } = c.var;
      const about = { conversationId, personId: person && knownIdOf(person) };
      if (status < 500) services.report({ type: 'refusal', ...about, status, code: problem?.code });
      const { body, init } = errorAnswer(error);
      return c.json(body, error.status, init.headers as Record<string, string>);
    }
    onError(error);
    return c.json({ ...problems.failure('server-failed'), temporary: true }, 500);
  });

  return {
    fetch: (request, arrival) => app.fetch(request, arrival),
    isHealthy: async () => !rooms.isDraining && databaseAnswers(),
    exportPerson: (id) => exportPerson(services, id),
    erasePerson: (id) => erasePerson(services, rooms, id),
    async close() {
      await Promise.all([stopHousekeeping(), rooms.drain(limits.drainSeconds)]);
      await storage.close().catch(onError);
      await database.close();
    },
  };
}
