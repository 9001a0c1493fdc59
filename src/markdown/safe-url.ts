/** The absolute form of a web, mail or phone address. Any other scheme, or no address at all, gives `undefined`. */
export function safeHref(url: string): string | undefined {
  try {
    const { href } = new URL(url, globalThis.document?.baseURI);
    return /^(https?|mailto|tel):/.test(href) ? href : undefined;
  } catch {
    return undefined;
  }
}
