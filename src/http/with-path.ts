/** The same URL with its path changed. `change` gets the path without trailing slashes. */
export function withPath(url: URL, change: (path: string) => string): URL {
  const changed = new URL(url);
  changed.pathname = change(url.pathname.replace(/\/+$/, ''));
  return changed;
}
