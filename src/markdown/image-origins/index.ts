/** Whether `url` is on one of `origins`, a list parted by spaces or commas. `self` is the page's own, and `*` is any. */
export function isFromOrigins(url: URL, origins: string): boolean {
  return origins.split(/[\s,]+/).some((entry) => {
    if (/^'?self'?$/i.test(entry)) return url.origin === location.origin;
    const address = entry.includes('//') ? entry : `https://${entry}`;
    return entry === '*' || (URL.canParse(address) && new URL(address).origin === url.origin);
  });
}
