import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { configError } from './read.js';
import type { ServerOptions } from './schema.js';

/** A file gets committed, so it only names the variables that hold these. */
const SECRETS = { apiKey: '"apiKeyEnv"', token: '"tokenEnv"', databaseUrl: 'the variable DATABASE_URL' };

const EXAMPLE = '{ "backend": "demo", "agents": [{ "name": "Ada" }, { "name": "Brook" }] }';

/** The parser's own message quotes the text, which may hold a key. */
function placeOf(error: unknown, text: string): string {
  const position = /position (\d+)/.exec((error as Error).message)?.[1];
  return position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : '';
}

function parseJson(path: string, bytes: Uint8Array): ServerOptions {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw configError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  }
  if (!text.trim()) throw configError(`${path} is empty. The smallest config is: ${EXAMPLE}`);
  try {
    return JSON.parse(text) as ServerOptions;
  } catch (error) {
    throw configError(
      `${path} is not JSON${placeOf(error, text)}. JSON has no comments, trailing commas or single quotes.`,
    );
  }
}

/** Reads a JSON file, or the default export of a module, which can also hold hooks, tools and adapters. */
export async function loadConfigFile(path: string): Promise<ServerOptions> {
  const bytes = await readFile(path).catch((cause: { code?: string }) => {
    throw new Error(`${resolve(path)} cannot be read (${cause.code}). The smallest config is: ${EXAMPLE}`, { cause });
  });
  if (/\.[cm]?js$/i.test(path)) {
    const { default: options } = (await import(pathToFileURL(path).href)) as { default?: ServerOptions };
    if (options) return options;
    throw configError(`${path} has no default export. Write: export default { … }.`);
  }

  const { $schema, ...options } = { $schema: undefined, ...parseJson(path, bytes) };
  for (const [field, instead] of Object.entries(SECRETS)) {
    if (field in options) throw configError(`"${field}" is a secret, and has no place in a file. Use ${instead}.`);
  }
  return options;
}
