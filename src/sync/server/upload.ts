/** `fetch` cannot tell how much of a body has gone out. This stands in for it where that is wanted. */
export function fetchWithProgress(
  onProgress: (share: number) => void,
): (url: string, init: RequestInit) => Promise<Response> {
  return (url, { headers, body, signal }) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const request = new XMLHttpRequest();
      request.open('POST', url);
      request.withCredentials = true;
      for (const [name, value] of new Headers(headers)) request.setRequestHeader(name, value);
      request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
      request.onload = () => resolve(new Response(request.responseText || null, { status: request.status }));
      request.onerror = request.onabort = () => reject(new TypeError('The upload broke off.'));
      signal?.addEventListener('abort', () => request.abort());
      request.send(body as Blob);
    });
}
