import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { vi } from 'vitest';
import { freePort } from '../support/free-port.js';

const run = promisify(execFile);
const { ROUNDTABLE_SERVERS, XDG_CACHE_HOME, PATH = '' } = process.env;
const INSTALLED = ROUNDTABLE_SERVERS ?? join(XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'agent-roundtable');
/** In tokens. For the tiny models a token of the prompt is one byte. */
const CONTEXT = '32768';

/** Looks where .ci/install-llama.sh installs, then on PATH. */
function find(folder, program) {
  const places = [join(INSTALLED, folder, 'bin'), ...PATH.split(delimiter)];
  return places.map((place) => join(place, program)).find((path) => existsSync(path));
}

const llamaServer = find('llama', 'llama-server');
export const ollama = find('ollama', 'ollama');

/** Starts a server in a scratch folder that holds the tiny models. `launch` gives its program, arguments and variables. */
async function start(launch) {
  const folder = await mkdtemp(join(tmpdir(), 'roundtable-live-'));
  const models = join(folder, 'models');
  await run(process.execPath, [fileURLToPath(new URL('make-tiny-model.mjs', import.meta.url)), models]);
  const port = await freePort();
  const [program, args, variables] = launch({ folder, models, port });
  const env = { PATH, HOME: folder, ...variables };
  const server = spawn(program, args, { env, stdio: 'ignore' });
  const exited = once(server, 'exit');
  const endpoint = `http://127.0.0.1:${port}/v1`;
  async function stop() {
    server.kill();
    await exited;
    await rm(folder, { recursive: true });
  }
  try {
    await vi.waitFor(async () => (await fetch(`${endpoint}/models`)).json(), { timeout: 60_000, interval: 100 });
  } catch (cause) {
    await stop();
    throw new Error(`${program} did not start.`, { cause });
  }
  return { endpoint, models, env, stop };
}

export function startLlamaServer() {
  if (!llamaServer) throw new Error('llama-server is not installed. Run .ci/install-llama.sh, or put it on PATH.');
  return start(({ folder, models, port }) => {
    const flags = `--host 127.0.0.1 --port ${port} --models-max 8 --offline --no-ui -c ${CONTEXT} -np 1 -t 1`;
    return [llamaServer, ['--models-dir', models, ...flags.split(' ')], { LLAMA_CACHE: join(folder, 'cache') }];
  });
}

export async function startOllama() {
  const server = await start(({ port }) => [
    ollama,
    ['serve'],
    { OLLAMA_HOST: `127.0.0.1:${port}`, OLLAMA_NO_CLOUD: '1', OLLAMA_CONTEXT_LENGTH: CONTEXT },
  ]);
  try {
    for (const file of await readdir(server.models)) {
      const [name, extension] = file.split('.');
      if (extension === 'Modelfile')
        await run(ollama, ['create', name, '-f', file], { env: server.env, cwd: server.models });
    }
  } catch (error) {
    await server.stop();
    throw error;
  }
  return server;
}
