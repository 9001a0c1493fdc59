/** An absolute or same-site web address. Any other scheme gives `undefined`. */
export function webAddress(address = ''): URL | undefined {
  const text = address.trim();
  if (!/^(https?:|\/)/i.test(text) || !URL.canParse(text, document.baseURI)) return undefined;
  const url = new URL(text, document.baseURI);
  return /^https?:$/.test(url.protocol) ? url : undefined;
}
