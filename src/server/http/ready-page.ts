import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { MARKUP, SCRIPT, STYLES } from './ready-page-sources.js';

export const ENDPOINT = '/roundtable';

const POLICY =
  "default-src 'self'; img-src 'self' data: blob: https:; frame-ancestors 'none'; require-trusted-types-for 'script'";
const BUILT_FILE = /^\/agent-roundtable(\.[\w-]+)*\.js$/;

function respond(type: string, body: string, headers?: Record<string, string>): Response {
  const always = { 'content-type': `${type}; charset=utf-8`, 'x-content-type-options': 'nosniff' };
  return new Response(body, { headers: { ...always, ...headers } });
}

/** The ready page, and the script-tag builds for it and for other pages. */
export async function pageResponse(path: string): Promise<Response> {
  // The address of a shared conversation is all that it takes to join.
  if (path === '/')
    return respond('text/html', MARKUP, { 'content-security-policy': POLICY, 'referrer-policy': 'no-referrer' });
  if (path === '/page.css') return respond('text/css', STYLES);
  if (path === '/page.js') return respond('text/javascript', SCRIPT);
  const root = dirname(createRequire(import.meta.url).resolve('agent-roundtable/package.json'));
  const built = BUILT_FILE.test(path) && (await readFile(join(root, 'dist', path), 'utf8').catch(() => undefined));
  if (built) return respond('text/javascript', built, { 'access-control-allow-origin': '*' });
  return Response.json(
    { error: `There is nothing here. The endpoint of this server is ${ENDPOINT}.` },
    { status: 404 },
  );
}
