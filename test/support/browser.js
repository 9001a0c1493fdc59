import { chromium } from 'playwright-core';
import { CHROMIUM_FLAGS, findChromium, findHeadlessShell } from '../../scripts/chromium.js';

/** Chromium as people have it, for timings and for what the headless shell lacks, such as the back/forward cache. */
export function launchFullBrowser({ args = [], ...options } = {}) {
  return chromium.launch({ executablePath: findChromium(), args: [...CHROMIUM_FLAGS, ...args], ...options });
}

export function launchBrowser(options) {
  return launchFullBrowser({ executablePath: findHeadlessShell() ?? findChromium(), ...options });
}
