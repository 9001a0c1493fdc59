const ARGUMENTS_AT_ONCE = 8192;

export function isDataUrl(url = ''): boolean {
  return /^data:/i.test(url);
}

/** `fetch` would do this, but a content security policy may forbid it. Throws if the URL is damaged. */
export function decodeDataUrl(url: string): { mediaType: string; bytes: Uint8Array<ArrayBuffer> } {
  const [start = '', mediaType = '', base64] = /^data:([^,]{0,200}?)(;base64)?,/i.exec(url) ?? [];
  if (!start) throw new TypeError('That is no data URL.');
  const data = decodeURIComponent(url.slice(start.length));
  if (!base64) return { mediaType, bytes: new TextEncoder().encode(data) };
  const binary = atob(data);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return { mediaType, bytes };
}

export function encodeDataUrl(mediaType: string, bytes: Uint8Array): string {
  let binary = '';
  for (let start = 0; start < bytes.length; start += ARGUMENTS_AT_ONCE)
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + ARGUMENTS_AT_ONCE));
  return `data:${mediaType};base64,${btoa(binary)}`;
}
