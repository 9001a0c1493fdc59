/** Whether `url` is on one of `origins`, a list parted by spaces or commas. `self` is the page's own, and `*` is any. */
export function isFromOrigins(url: string | URL, origins: string): boolean {
  const origin = originOf(url);
  return origins.split(/[\s,]+/).some((entry) => {
    if (entry === '*') return true;
    const address = /^'?self'?$/i.test(entry) ? location.href : entry.includes('//') ? entry : `https://${entry}`;
    return origin !== undefined && origin === originOf(address);
  });
}

function originOf(address: string | URL): string | undefined {
  if (!URL.canParse(address, document.baseURI)) return undefined;
  const { origin } = new URL(address, document.baseURI);
  return origin === 'null' ? undefined : origin;
}
