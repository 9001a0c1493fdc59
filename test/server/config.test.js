import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { registerExtension } from '../../src/entries/store.js';
import { loadConfigFile, readConfig } from '../../src/server/config/index.js';
import { createRoundtableServer, serve } from '../../src/server/index.js';

const GOOD = { backend: 'openai', endpoint: 'http://localhost:11434/v1', model: 'small', agents: [{ name: 'Ada' }] };
const folder = mkdtempSync(join(tmpdir(), 'roundtable-config-'));

function load(content) {
  const path = join(folder, 'roundtable.json');
  writeFileSync(path, content);
  return loadConfigFile(path);
}

afterEach(() => vi.unstubAllEnvs());
afterAll(() => rmSync(folder, { recursive: true }));

describe('the config', () => {
  it.each([
    [{ backend: 'gpt' }, '"backend" must be one of: demo, openai'],
    [{ backend: undefined }, '"backend" is missing'],
    [{ endpoint: undefined }, '"endpoint" is missing'],
    [{ endpoint: 'localhost:11434' }, '"endpoint" must be an http'],
    [{ modle: 'small' }, '"modle" is not a known field. Use: backend'],
    [{ agents: [] }, '"agents" needs at least one agent'],
    [{ agents: 'Ada' }, '"agents" must be a list'],
    [{ agents: ['Ada'] }, '"agents[0]" must be an object'],
    [{ agents: [{ name: 'Ada' }, {}] }, '"agents[1].name" is missing'],
    [{ agents: [{ name: 'Ada', temperature: 'warm' }] }, '"agents[0].temperature" must be a number'],
    [{ agents: [{ name: 'Ada', backend: 'gpt' }] }, '"agents[0].backend" must be one of'],
    [{ agents: ['Ada', 'Bo'].map((name) => ({ id: 'a', name })) }, '"agents[1].id"'],
    [{ mode: 'shuffle' }, '"mode" must be one of: round-robin'],
    [{ limits: { agents: 0 } }, '"limits.agents" must be a whole number'],
    [{ prices: { small: { input: 1 } } }, '"prices.small.output" is missing'],
    [{ apiKeyEnv: 'NO_SUCH_KEY' }, '"apiKeyEnv" names the environment variable NO_SUCH_KEY, which is not set'],
    [{ hosts: ['chat.example'] }, '"hosts" opens the server to others'],
    [{ retentionDays: 0 }, '"retentionDays" must be a whole number'],
    [{ token: 'a-long-enough-tökén' }, 'only ASCII'],
    [{ token: 'short' }, 'at least 16 characters'],
  ])('names what is wrong with %j', (wrong, message) => {
    expect(() => createRoundtableServer({ ...GOOD, ...wrong })).toThrow(message);
  });

  it.each(['sk-live-12345', 'gsk_live12345'])('does not repeat a key that was put in apiKeyEnv: %s', (key) => {
    expect(() => readConfig({ ...GOOD, apiKeyEnv: key })).toThrow(/^(?!.*12345).*"apiKeyEnv"/);
  });

  it('takes names as people type them, and the key and the database from the environment', () => {
    vi.stubEnv('MODEL_KEY', 'sk-123\n');
    vi.stubEnv('DATABASE_URL', 'postgres://localhost/chat');
    expect(readConfig({ ...GOOD, backend: ' OpenAI ', mode: 'Round Robin', apiKeyEnv: 'MODEL_KEY' })).toMatchObject({
      ...{ backend: 'openai', mode: 'round-robin', apiKey: 'sk-123', databaseUrl: 'postgres://localhost/chat' },
      agents: [{ id: 'ada' }],
    });
  });

  it('needs no endpoint for the backend of an extension', ({ onTestFinished }) => {
    onTestFinished(registerExtension({ name: 'own', backends: { own: () => ({ async *respond() {} }) } }));
    expect(readConfig({ backend: 'own', agents: GOOD.agents }).backend).toBe('own');
  });

  it('reads a file with a byte order mark and CRLF, and says where one is broken', async () => {
    expect(await load(`\ufeff${JSON.stringify(GOOD, null, 2).replaceAll('\n', '\r\n')}`)).toEqual(GOOD);
    await expect(load('{\n"backend": "demo",\n}')).rejects.toThrow('is not JSON at line 3');
    await expect(load(Buffer.from('{"model":"é"}', 'latin1'))).rejects.toThrow('Save it as UTF-8');
    await expect(load('{"apiKey":"sk-123"}')).rejects.toThrow('Use "apiKeyEnv"');
    await expect(loadConfigFile(join(folder, 'none.json'))).rejects.toThrow('The smallest config is');
  });

  it('refuses to listen beyond loopback without a hook or a token', async () => {
    for (const host of ['0.0.0.0', '::', ''])
      await expect(serve(GOOD, { host, port: 0 })).rejects.toThrow('"tokenEnv"');
  });
});
