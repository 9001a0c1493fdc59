import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { renderPage } from './page.js';

const WIDGET = new URL('dist/', import.meta.resolve('agent-roundtable/package.json'));
const POLICY = "default-src 'self'; require-trusted-types-for 'script'";

const server = createServer(async (request, response) => {
  const [path, query] = request.url.split('?');
  if (path === '/') {
    const topic = new URLSearchParams(query).get('topic') ?? 'Pricing';
    return response
      .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': POLICY })
      .end(renderPage(topic));
  }
  const name = /^\/widget\/([\w.-]+\.js)$/.exec(path)?.[1];
  const script = name && (await readFile(new URL(name, WIDGET)).catch(() => undefined));
  response.writeHead(script ? 200 : 404, { 'content-type': 'text/javascript' }).end(script);
});

server.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
