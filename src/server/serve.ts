import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { checkHost, isLoopbackHost } from './access/index.js';
import { readConfig, type ServerOptions } from './config/index.js';
import { nodeListener, serverFor, type PersonalData } from './create-server.js';
import { askToInstall, USUAL_PEERS } from './peers.js';
import { ENDPOINT, pageResponse } from './http/ready-page.js';
import { isHealthCheck } from './operations/index.js';

/** Longer than load balancers keep an idle connection, or they would send a request down one that is being closed. */
const KEEP_ALIVE_MS = 620_000;
/** Enough for the largest file at 50 kbit/s. */
const REQUEST_MS = 30 * 60_000;

export interface ListenOptions {
  /** By default the environment's `PORT`, or 8787. 0 takes any free port. */
  port?: number;
  /** 127.0.0.1 by default. Any but a loopback address takes a token or an `authorize` hook. */
  host?: string;
}

export interface RunningServer extends PersonalData {
  /** The ready page. */
  url: string;
  endpoint: string;
  close(): Promise<void>;
}

export function readPort(source: string, typed: string): number {
  const port = /^\d+$/.test(typed.trim()) ? Number(typed) : NaN;
  if (port <= 65_535) return port;
  throw new Error(`${source} must be a number from 0 to 65535, not "${typed}".`);
}

/** Runs the server alone, with a ready page. */
export async function serve(
  options: ServerOptions,
  { port = readPort('PORT', process.env.PORT?.trim() || '8787'), host = '127.0.0.1' }: ListenOptions = {},
): Promise<RunningServer> {
  const config = readConfig(options);
  if (!isLoopbackHost(host) && !config.token && !config.authorize) {
    throw new Error(`Listening on "${host}" would let others spend your key. Set "tokenEnv" or an "authorize" hook.`);
  }
  await import('@hono/node-server').catch(askToInstall(USUAL_PEERS));
  const roundtable = serverFor(config);
  await roundtable.ready;

  const listener = nodeListener(async (request, arrival) => {
    const { pathname } = new URL(request.url);
    if (pathname.startsWith(`${ENDPOINT}/`) || isHealthCheck(request)) return roundtable.handle(request, arrival);
    try {
      checkHost(config, request, arrival.address);
    } catch (error) {
      return new Response((error as Error).message, { status: 403 });
    }
    return pageResponse(pathname);
  });
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: REQUEST_MS }, listener).listen(
    port,
    host.replace(/^\[(.*)\]$/, '$1'),
  );
  try {
    await once(server, 'listening');
  } catch (cause) {
    await roundtable.close();
    const isTaken = (cause as { code?: string }).code === 'EADDRINUSE';
    throw isTaken ? new Error(`Port ${port} is in use. Choose another with --port.`, { cause }) : cause;
  }

  const { address, port: bound } = server.address() as AddressInfo;
  const name = ['0.0.0.0', '::'].includes(address) ? 'localhost' : address.includes(':') ? `[${address}]` : address;
  const origin = `http://${name}:${bound}`;
  return {
    url: `${origin}/`,
    endpoint: origin + ENDPOINT,
    exportPerson: roundtable.exportPerson,
    erasePerson: roundtable.erasePerson,
    async close() {
      server.close();
      await roundtable.close();
      server.closeAllConnections();
    },
  };
}
