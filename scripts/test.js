// Builds, runs each suite, and ends with the sum. `--live` adds two more browsers, real servers and the package.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { findChromium } from './chromium.js';

const isLive = process.argv.includes('--live');
/** The two lanes run side by side. */
const LANES = [
  ['node', 'browser', ...(isLive ? ['firefox', 'webkit'] : [])],
  ['pages', ...(isLive ? ['live'] : [])],
];
/** The closing lines of Vitest and of Web Test Runner. */
const SUMMARY = /^\s*Tests\s.*$|^.*test files \|.*$/gm;

async function runScript(name) {
  const child = spawn(`npm run --silent ${name}`, { shell: true, stdio: ['ignore', 'pipe', 'inherit'] });
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (output += text));
  const [code] = await once(child, 'close');
  // Printed whole, so that the lanes do not mix.
  process.stdout.write(output);
  return { ok: code === 0, output: stripVTControlCharacters(output) };
}

process.env.CHROME_PATH = findChromium();
const totals = { passed: 0, failed: 0, skipped: 0 };
const built = await runScript('build');
if (!built.ok) totals.failed = 1;

async function runSuite(suite) {
  const { ok, output } = await runScript(`test:${suite}`);
  const summary = output.match(SUMMARY)?.at(-1) ?? '';
  const count = (word) => Number(new RegExp(`(\\d+) ${word}`).exec(summary)?.[1] ?? 0);
  totals.passed += count('passed');
  totals.skipped += count('skipped');
  // A suite that crashes, or that runs nothing, has failed although no test did.
  totals.failed += count('failed') || Number(!ok || count('passed') === 0);
}

async function runLane(suites) {
  for (const suite of suites) await runSuite(suite);
}

if (built.ok) await Promise.all(LANES.map(runLane));

console.log(`${totals.passed} passed, ${totals.failed} failed${totals.skipped ? `, ${totals.skipped} skipped` : ''}`);
process.exitCode = totals.failed > 0 ? 1 : 0;
