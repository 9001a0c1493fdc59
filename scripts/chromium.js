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

function installed() {
  const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) => NAMES.map((n) => path.join(folder, n)));
  return process.env.CHROME_PATH ?? [...onPath, ...USUAL_PLACES].find(existsSync);
}

/** The path of a Chromium, installed first where there is none and that is possible. */
export function findChromium() {
  if (!installed() && isRoot && existsSync('/etc/debian_version')) {
    execSync('apt-get update -qq && apt-get install -y -qq chromium', { stdio: 'inherit' });
  }
  const found = installed();
  if (!found) throw new Error('The tests need Chrome or Chromium: install one, or set CHROME_PATH to it.');
  return found;
}
