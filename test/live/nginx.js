import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../../scripts/free-port.js';
import { eventually } from '../support/waiting.js';

const EXAMPLE = new URL('../../examples/deployment/nginx.conf', import.meta.url);
const SELF_SIGNED = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out certificate.pem';

/** Runs the example's config, with only its ports and its certificate's folder changed. */
export async function startNginx([first, second]) {
  const folder = mkdtempSync(join(tmpdir(), 'roundtable-nginx-'));
  // Started by root, its workers run as another user.
  chmodSync(folder, 0o755);
  execFileSync('openssl', SELF_SIGNED.split(' '), { cwd: folder, stdio: 'ignore' });
  const port = await freePort();
  const ports = { 8787: first, 8788: second, 443: `127.0.0.1:${port}` };
  const site = readFileSync(EXAMPLE, 'utf8')
    .replace(/\b(8787|8788|443)\b/g, (usual) => ports[usual])
    .replaceAll('/etc/roundtable', folder);
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; pid pid; events {} http { log_format served $upstream_addr; access_log served served; ${scratch.join(' ')}\n${site}}`,
  );
  const nginx = spawn('/usr/sbin/nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'errors'], { stdio: 'inherit' });
  const exited = once(nginx, 'exit');
  await eventually(() => once(connect(port, '127.0.0.1').unref(), 'connect'));
  return {
    url: `https://127.0.0.1:${port}/`,
    /** The instance that each finished request went to. */
    served: () => readFileSync(join(folder, 'served'), 'utf8'),
    async stop() {
      nginx.kill();
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
