import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];
const isRoot = process.getuid?.() === 0;

export const CHROMIUM_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--disable-quic',
  ...(isRoot ? ['--no-sandbox'] : []),
];

const onPath = (names) =>
  process.env.PATH.split(path.delimiter).flatMap((folder) => names.map((name) => path.join(folder, name)));

const installed = () => process.env.CHROME_PATH ?? [...onPath(NAMES), ...USUAL_PLACES].find(existsSync);

/** The same engine without a window's toolbars, which opens a page for half the CPU. `CHROME_PATH` overrules it. */
export const findHeadlessShell = () =>
  process.env.CHROME_PATH ? undefined : onPath(['chromium-headless-shell']).find(existsSync);

/** The path of a Chromium, installed first where there is none and that is possible. */
export function findChromium() {
  if (!installed() && isRoot && existsSync('/etc/debian_version')) {
    execSync('apt-get update -qq && apt-get install -y -qq chromium chromium-headless-shell', { stdio: 'inherit' });
  }
  const found = installed();
  if (!found) throw new Error('The tests need Chrome or Chromium: install one, or set CHROME_PATH to it.');
  return found;
}
