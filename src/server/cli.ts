#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { failureOf } from '../core/index.js';
import { loadConfigFile, readConfig } from './config/index.js';
import { readPort, serve } from './serve.js';

const USAGE = `Usage: agent-roundtable serve [options]   Run the server, with a ready page
       agent-roundtable check [options]   Check the config and list its agents

  --config <file>   JSON, or a module whose default export is the config (roundtable.json)
  --port <number>   PORT from the environment by default, or 8787
  --host <address>  127.0.0.1 by default. Any other takes a token or an authorize hook

Conversations are kept in ./.roundtable, or in PostgreSQL if DATABASE_URL is set.`;

const ECHO_MS = 500;

const OPTIONS = {
  config: { type: 'string', default: 'roundtable.json' },
  port: { type: 'string' },
  host: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
} as const;

async function checkConfig(path: string): Promise<void> {
  const { agents, backend, endpoint, model, mode = 'round-robin' } = readConfig(await loadConfigFile(path));
  console.log(`The config is in order. Mode: ${mode}.`);
  for (const agent of agents) {
    const where = [agent.backend ?? backend, agent.model ?? model, URL.parse(agent.endpoint ?? endpoint ?? '')?.origin];
    console.log(`  ${agent.name}: ${where.filter(Boolean).join(', ')}`);
  }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const command = positionals.join(' ');
  if (values.help) return console.log(USAGE);
  if (command === 'check') return checkConfig(values.config);
  if (command !== 'serve') throw new Error(command ? `Unknown command "${command}".\n\n${USAGE}` : USAGE);
  const port = values.port === undefined ? undefined : readPort('--port', values.port);

  const options = await loadConfigFile(values.config);
  const server = await serve({ log: true, ...options }, { port, host: values.host });
  let isStopping = false;
  const stop = (): void => {
    if (isStopping) return;
    isStopping = true;
    // A second signal ends the process at once, unless it is npx passing on the Ctrl+C that we have heard ourselves.
    setTimeout(() => process.off('SIGTERM', stop).off('SIGINT', stop), ECHO_MS);
    console.log('Letting the running turns finish…');
    server.close().then(() => process.exit(0), fail);
  };
  process.on('SIGTERM', stop).on('SIGINT', stop);
  console.log(
    `Agent Roundtable is ready at ${server.url}${options.token || options.tokenEnv ? '#token=YOUR_TOKEN' : ''}`,
  );
}

function fail(error: unknown): never {
  console.error(failureOf(error).error);
  process.exit(1);
}

main().catch(fail);
