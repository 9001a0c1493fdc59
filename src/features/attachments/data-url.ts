/** The bytes of a `data:` URL. `fetch` would do this, but a content security policy may forbid it. */
export function blobOf(dataUrl: string): Blob {
  const comma = dataUrl.indexOf(',');
  const data = decodeURIComponent(dataUrl.slice(comma + 1));
  if (!/;base64$/i.test(dataUrl.slice(0, comma))) return new Blob([data]);
  const binary = atob(data);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Blob([bytes]);
}
