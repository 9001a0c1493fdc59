import { BackendError } from './errors.js';

const ABSOLUTE = /^https?:\/\/(?!https?:?\/)/i;
/** What stands in the place of the scheme. It ends before anything that could be secret. */
const MISTYPED_SCHEME = /^(\W{0,3}(https?\W{1,4})+|[a-z]{0,6}\W{0,2}\/\/)/i;

/** Starts with a slash, a dot or a plain folder name. Anything else was meant as another server. */
const isPath = (typed: string): boolean =>
  /^(\.{0,2}\/|\.{1,2}$|\?|(?!(localhost|https?)(?![\w-]))[\p{L}\d_~-]+(\/(?!\/)|[?#]|$))/iu.test(typed);

/** The mistyped "https://" at the start of an address that may also be any file's name, such as "http-guide.md". */
export function mistypedStartOf(address: string): string | undefined {
  const typed = address.trim();
  const start = ABSOLUTE.test(typed) ? undefined : MISTYPED_SCHEME.exec(typed)?.[0];
  return start && /^[^./].*tp.*(?:[:;]|\/\/)/i.test(start) ? start : undefined;
}

/** Turns an endpoint as someone typed it into a URL, or throws an error that says how to write it. */
export function parseEndpoint(endpoint = ''): URL {
  const typed = endpoint.trim();
  if (!typed) throw new BackendError('endpoint-missing');
  // The URL parser would take a mistyped address for a path, and send the key to this page's own server.
  if (!ABSOLUTE.test(typed) && !isPath(typed)) {
    const start = MISTYPED_SCHEME.exec(typed)?.[0];
    throw start ? new BackendError('endpoint-mistyped', { start }) : new BackendError('endpoint-invalid');
  }
  try {
    const url = new URL(typed, globalThis.document?.baseURI ?? globalThis.location?.href);
    if (/^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  } catch {
    // The parser's own error would quote the address, which may hold a key.
  }
  throw new BackendError('endpoint-invalid');
}

export function isLoopback({ hostname }: URL): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(hostname);
}

/** The same URL with its path changed. `change` gets the path without trailing slashes. */
export function withPath(url: URL, change: (path: string) => string): URL {
  const changed = new URL(url);
  changed.pathname = change(url.pathname.replace(/\/+$/, ''));
  return changed;
}
