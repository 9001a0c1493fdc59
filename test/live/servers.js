import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { freePort } from '../../scripts/free-port.js';

const run = promisify(execFile);
const { ROUNDTABLE_SERVERS, XDG_CACHE_HOME, PATH = '' } = process.env;
const INSTALLED = ROUNDTABLE_SERVERS ?? join(XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'agent-roundtable');
/** In tokens. For the tiny models a token of the prompt is one byte. */
const CONTEXT = 32768;
const START_MS = 60_000;

/** Looks where .ci/install-llama.sh installs, then on PATH. */
function find(folder, program) {
  const places = [join(INSTALLED, folder, 'bin'), ...PATH.split(delimiter)];
  return places.map((place) => join(place, program)).find((path) => existsSync(path));
}

export const llamaServer = find('llama', 'llama-server');
export const ollama = find('ollama', 'ollama');

async function untilAnswering(endpoint) {
  for (const deadline = Date.now() + START_MS; ; await setTimeout(100)) {
    try {
      return await (await fetch(`${endpoint}/models`)).json();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/**
 * Starts a server in a scratch folder that holds the tiny models, or only the `model` given as `[name, reply]`. `launch`
 * gives its program, arguments and variables. `onLog` gets each line of its log.
 */
async function start({ model = [], onLog }, launch) {
  const folder = await mkdtemp(join(tmpdir(), 'roundtable-live-'));
  const models = join(folder, 'models');
  await run(process.execPath, [fileURLToPath(new URL('make-tiny-model.mjs', import.meta.url)), models, ...model]);
  const port = await freePort();
  const [program, args, variables] = launch({ folder, models, port });
  const env = { PATH, HOME: folder, ...variables };
  const server = spawn(program, args, { env, stdio: ['ignore', 'ignore', onLog ? 'pipe' : 'ignore'] });
  if (onLog) createInterface(server.stderr).on('line', onLog);
  const exited = once(server, 'exit');
  const endpoint = `http://127.0.0.1:${port}/v1`;
  async function stop() {
    server.kill();
    await exited;
    await rm(folder, { recursive: true });
  }
  try {
    await untilAnswering(endpoint);
  } catch (cause) {
    await stop();
    throw new Error(`${program} did not start.`, { cause });
  }
  return { endpoint, models, env, stop };
}

export function startLlamaServer({ context = CONTEXT, extraFlags = [], ...options } = {}) {
  if (!llamaServer) throw new Error('llama-server is not installed. Run .ci/install-llama.sh, or put it on PATH.');
  return start(options, ({ folder, models, port }) => {
    const flags = `--host 127.0.0.1 --port ${port} --models-max 12 --offline --no-ui -c ${context} -np 1 -t 1`;
    return [
      llamaServer,
      ['--models-dir', models, ...flags.split(' '), ...extraFlags],
      { LLAMA_CACHE: join(folder, 'cache') },
    ];
  });
}

export async function startOllama({ context = CONTEXT, variables, ...options } = {}) {
  const server = await start(options, ({ port }) => [
    ollama,
    ['serve'],
    {
      OLLAMA_HOST: `127.0.0.1:${port}`,
      OLLAMA_NO_CLOUD: '1',
      // By default a fourth model pushes one out, which then has to be loaded again.
      OLLAMA_MAX_LOADED_MODELS: '12',
      OLLAMA_CONTEXT_LENGTH: `${context}`,
      ...variables,
    },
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

/** Mastra, on the Node that .ci/install-mastra.sh installs, with the models at `modelUrl`. */
export async function startMastra(modelUrl) {
  const folder = fileURLToPath(new URL('mastra/', import.meta.url));
  if (!existsSync(join(folder, 'node_modules'))) throw new Error('Mastra is not installed. Run .ci/install-mastra.sh.');
  const env = { MODEL_URL: modelUrl, MASTRA_TELEMETRY_DISABLED: '1' };
  const server = spawn(find('node', 'node'), ['server.js'], { cwd: folder, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(server, 'exit').then(() => Promise.reject(new Error('Mastra has ended.')));
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), ended]);
  return { url, stop: () => server.kill() };
}
