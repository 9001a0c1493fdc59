import { execSync } from 'node:child_process';
import { chromeLauncher, puppeteerCore } from '@web/test-runner-chrome';
import { CHROMIUM_FLAGS, findChromium } from '../chromium.js';
import { webKitLauncher } from './webkit-launcher.js';

export function findFirefox() {
  const found = process.env.FIREFOX_PATH ?? execSync('command -v firefox-esr || command -v firefox || true');
  const executablePath = String(found).trim();
  if (!executablePath) throw new Error('Firefox is not on PATH: run .ci/install-browsers.sh, or set FIREFOX_PATH.');
  return executablePath;
}

/** What a headless Chromium would start for nothing: an emulated GPU, and the pages behind its address bar. */
const UNUSED = ['--disable-gpu', '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup'];

/** Puppeteer's own half minute can be too short for a cold start on a busy machine. */
export const START = { timeout: 120_000 };

const LAUNCHERS = {
  chromium: () =>
    chromeLauncher({
      launchOptions: { ...START, executablePath: findChromium(), args: [...CHROMIUM_FLAGS, ...UNUSED] },
    }),
  firefox: () =>
    chromeLauncher({
      puppeteer: puppeteerCore,
      launchOptions: { ...START, browser: 'firefox', executablePath: findFirefox() },
    }),
  webkit: webKitLauncher,
};

/** Web Test Runner's launcher for the browser of this name. */
export function launcherFor(name) {
  const launcher = LAUNCHERS[name.trim().toLowerCase()];
  if (!launcher) throw new RangeError(`Unknown browser "${name}". Use one of: ${Object.keys(LAUNCHERS).join(', ')}.`);
  return launcher();
}
