/** A storage on the routes of service.js. `headers` is the place for a token. */
export function restStorage(base, headers = {}) {
  /** Throws for any status but these, and the store tries again later. */
  async function request(method, path, expected, body) {
    const init = { method, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(body) };
    const response = await fetch(`${base}/conversations${path}`, init);
    if (!expected.includes(response.status)) throw new Error(`The storage service answered ${response.status}.`);
    return response;
  }
  const pathOf = (id) => `/${encodeURIComponent(id)}`;

  return {
    async readHead(id) {
      return (await (await request('GET', pathOf(id), [200])).json()).head;
    },
    async readMessages(id, from, to) {
      return (await request('GET', `${pathOf(id)}/messages?from=${from}&to=${to}`, [200])).json();
    },
    async write(id, { head, messages, cleared }) {
      const { status } = await request('PUT', pathOf(id), [204, 409, 413], { head, messages, cleared });
      if (status === 413) return { refused: 'That is too large to be saved.' };
      return status === 409 ? 'conflict' : 'stored';
    },
    async list() {
      return (await request('GET', '', [200])).json();
    },
    async remove(id) {
      await request('DELETE', pathOf(id), [204]);
    },
  };
}
