import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';

const DIST = new URL('../dist/', import.meta.url);
const TYPES = { '': 'text/html', '.js': 'text/javascript', '.json': 'application/json' };

/**
 * Serves an example on this machine only: its index.html, scripts and JSON files, the built widget under /dist/, and its POST
 * routes. Set PORT to choose the port.
 */
export async function serveExample(folder, routes) {
  const server = createServer(async (request, response) => {
    try {
      const [path] = request.url.split('?');
      // Asking for JSON keeps other sites' forms from reaching a route.
      const isJsonPost = request.method === 'POST' && request.headers['content-type'] === 'application/json';
      if (isJsonPost && routes[path]) return await routes[path](request, response);

      const [, inDist, script] = /^\/(dist\/)?((?:[\w-]+\/)*[\w.-]+\.js(?:on)?)$/.exec(path) ?? [];
      if (!script && path !== '/') return response.writeHead(404).end();
      const content = await readFile(new URL(script ?? 'index.html', inDist ? DIST : folder));
      response.writeHead(200, { 'content-type': TYPES[extname(path)] }).end(content);
    } catch (error) {
      console.error(error.code === 'ENOENT' ? `${request.url} is missing. Did you run "npm run build"?` : error);
      if (!response.headersSent) response.writeHead(error.code === 'ENOENT' ? 404 : 500);
      response.end();
    }
  });
  await once(server.listen(Number(process.env.PORT ?? 3000), '127.0.0.1'), 'listening');
  console.log(`http://127.0.0.1:${server.address().port}`);
  return server;
}
