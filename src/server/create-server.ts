import type { IncomingMessage, ServerResponse } from 'node:http';
import { errorAnswer, openApp, type App } from './http/app.js';
import { readConfig, type Config, type ServerOptions } from './config/index.js';
import { unavailable } from './errors.js';
import { askToInstall, USUAL_PEERS } from './peers.js';
import type { Arrival } from './http/routes.js';
import { healthResponse, isHealthCheck } from './operations/index.js';
import type { PersonExport } from './rooms/index.js';

/** Each takes the id that `authorize` gave, or a visitor's `personId`. */
export interface PersonalData {
  /** All that is stored of a person, as JSON. */
  exportPerson(id: string): Promise<PersonExport>;
  /** Erases their conversations, and their messages, files and ratings in shared ones. */
  erasePerson(id: string): Promise<void>;
}

export interface RoundtableServer extends PersonalData {
  (request: Request): Promise<Response>;
  /** A standard fetch handler, as is the server itself. */
  fetch(request: Request): Promise<Response>;
  /** The same for `http.createServer` and Express. */
  listener(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** Opens the database, which otherwise waits for the first request. If that fails, each request tries again. */
  readonly ready: Promise<void>;
  /** Takes no more changes, lets running turns finish, ends the streams and closes the database. */
  close(): Promise<void>;
}

/** What @hono/node-server passes after the request. */
interface NodeBindings {
  incoming?: { socket?: { remoteAddress?: string } };
}

type Handler = (request: Request, arrival: Arrival) => Promise<Response>;

const addressIn = (bindings?: NodeBindings): string | undefined => bindings?.incoming?.socket?.remoteAddress;

export function nodeListener(handler: Handler): RoundtableServer['listener'] {
  let loading: Promise<RoundtableServer['listener']> | undefined;
  return async (request, response) => {
    loading ??= import('@hono/node-server')
      .catch(askToInstall(USUAL_PEERS))
      .then(({ getRequestListener }) =>
        getRequestListener(
          (asked, bindings) =>
            handler(asked, { address: addressIn(bindings), response: bindings.outgoing as ServerResponse }),
          { overrideGlobalObjects: false },
        ),
      );
    // A parser of Express may have used the body up.
    const { body } = request as { body?: unknown };
    if (body && request.readableEnded)
      Object.assign(request, { rawBody: Buffer.isBuffer(body) ? body : Buffer.from(JSON.stringify(body)) });
    await (
      await loading
    )(request, response);
  };
}

export function serverFor(config: Config): RoundtableServer & { handle: Handler } {
  let opening: Promise<App> | undefined;
  let closing: Promise<void> | undefined;

  function open(): Promise<App> {
    opening ??= openApp(config).catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
    return opening;
  }

  const handle: Handler = async (request, arrival) => {
    const app = await (closing ? opening : open())?.catch(config.onError);
    // A load balancer asks by address, so this comes before the checks of host and origin.
    if (isHealthCheck(request)) return healthResponse(!!(await app?.isHealthy()));
    if (app) return app.fetch(request, arrival);
    const { body, init } = errorAnswer(unavailable('server-not-started'));
    return Response.json(body, init);
  };

  async function close(): Promise<void> {
    const app = await opening?.catch(() => undefined);
    await app?.close();
  }

  const fetch = (request: Request, bindings?: NodeBindings): Promise<Response> =>
    handle(request, { address: addressIn(bindings) });
  const server = Object.assign(fetch, {
    fetch,
    handle,
    listener: nodeListener(handle),
    exportPerson: async (id: string) => (await open()).exportPerson(id),
    erasePerson: async (id: string) => (await open()).erasePerson(id),
    close: () => (closing ??= close()),
  });
  // A build that only imports a route must not open the database.
  const ready = { get: async () => void (await open()) };
  return Object.defineProperty(server, 'ready', ready) as typeof server & Pick<RoundtableServer, 'ready'>;
}

/** Runs conversations on a server. Throws at once if an option is wrong, and names it. */
export function createRoundtableServer(options: ServerOptions): RoundtableServer {
  return serverFor(readConfig(options));
}
