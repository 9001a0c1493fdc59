/** Where a request comes from, and whether the server answers there. */
import { createHash } from 'node:crypto';
import { BlockList, isIP } from 'node:net';
import type { Config } from '../config/index.js';
import { forbidden } from '../errors.js';
import { problems } from '../problems.js';

const LOOPBACK_HOST = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;
const MAX_ADDRESS_LENGTH = 50;

function inSubnets(...subnets: string[]): (address: string) => boolean {
  const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');
  const list = new BlockList();
  for (const [network = '', bits] of subnets.map((subnet) => subnet.split('/'))) {
    list.addSubnet(network, Number(bits), familyOf(network));
  }
  return (address) => list.check(address, familyOf(address));
}

const isLoopback = inSubnets('127.0.0.0/8', '::1/128');
const isPrivate = inSubnets('10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', 'fc00::/7');

export function isLoopbackHost(name: string): boolean {
  return LOOPBACK_HOST.test(name) || isLoopback(name);
}

function hostOf(request: Request): URL | null {
  return URL.parse(`http://${request.headers.get('host') ?? new URL(request.url).host}`);
}

/** Some proxies add the port, which is another with each connection. */
function forwardedAddresses({ headers }: Request): string[] {
  const entries = headers.get('x-forwarded-for')?.split(',') ?? [];
  return entries.map((entry) => entry.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2'));
}

/** Refuses a request from beyond this machine, or under a name that an outsider may have pointed at it. */
export function checkHost({ hosts, token, authorize }: Config, request: Request, peer?: string): void {
  const name = hostOf(request)?.hostname ?? '';
  if (token || authorize) {
    if (!hosts || hosts.includes(name) || isLoopbackHost(name)) return;
    throw forbidden(problems.failure('server-host-unlisted'));
  }
  if (isLoopbackHost(name) && (!peer || isLoopback(peer)) && forwardedAddresses(request).every(isLoopback)) return;
  throw forbidden(problems.failure('server-local-only'));
}

/** The client's address, if that is known. A peer on a private network is taken for a proxy, which may have named it. */
export function clientAddress(request: Request, peer?: string): string | undefined {
  const isProxy = !peer || isLoopback(peer) || isPrivate(peer);
  return isProxy ? forwardedAddresses(request).at(-1)?.slice(0, MAX_ADDRESS_LENGTH) || undefined : peer;
}

/** An IPv6 customer has a whole /56 to choose addresses from. */
function networkOf(address: string): string {
  const ipv6 = URL.parse(`http://[${address}]`)?.hostname.slice(1, -1);
  if (!ipv6 || ipv6.startsWith('::ffff:')) return address.replace(/^::ffff:/i, '');
  const [first, second, third, fourth = ''] = ipv6
    .split('::')
    .map((half) => half.split(':'))
    .reduce((start, end) => [...start, ...Array<string>(8 - start.length - end.length).fill('0'), ...end]);
  return [first, second, third, fourth.slice(0, -2)].join(':');
}

/** Stands for the client's network, unless the request comes from this machine. It is too short to tell the address from. */
export function placeOf(request: Request, peer?: string): string | undefined {
  const address = clientAddress(request, peer) ?? (peer && !isLoopback(peer) ? peer : undefined);
  return address && `@${createHash('sha256').update(networkOf(address)).digest('base64url').slice(0, 4)}`;
}

/** Whether the browser's side of the connection has TLS, which a proxy may have ended. */
export function isOverTls({ url, headers }: Request): boolean {
  return (
    [url, headers.get('origin')].some((address) => address?.startsWith('https:')) ||
    /^https\b/i.test(headers.get('x-forwarded-proto') ?? '') ||
    /^[^,]*\bproto="?https\b/i.test(headers.get('forwarded') ?? '')
  );
}

/** Refuses a request that another site's page makes. Returns the origin, if it is one that needs CORS headers. */
export function checkOrigin({ origins }: Config, request: Request): string | undefined {
  const origin = request.headers.get('origin');
  const site = request.headers.get('sec-fetch-site');
  if (origin && origins?.includes(origin)) return origin;
  // A proxy may have changed the Host, and then only the browser can tell.
  if (site === 'same-origin' || site === 'none') return undefined;
  if (!site && (!origin || URL.parse(origin)?.host === hostOf(request)?.host)) return undefined;
  throw forbidden(problems.failure('server-origin-unlisted'));
}
