/** Turns an endpoint as someone typed it into a URL, or throws an error that says how to write it. */
export function parseEndpoint(endpoint = ''): URL {
  const typed = endpoint.trim();
  if (!typed) throw new Error('No endpoint is set. Set "endpoint" to the address of the server.');
  // A host name without its scheme would otherwise pass for a path on this page's server.
  const startsWithHost = /^(localhost|[\w-]+(\.[\w-]+)+)([:/]|$)/i.test(typed);
  try {
    const url = new URL(typed, globalThis.document?.baseURI ?? globalThis.location?.href);
    if (!startsWithHost && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  } catch {
    // The parser's own error would quote the address, which may hold a key.
  }
  throw new Error('The endpoint must start with http://, https:// or, on a served page, "/", and hold no password.');
}

export function isLoopback({ hostname }: URL): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(hostname);
}
