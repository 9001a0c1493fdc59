import { chromium } from 'playwright-core';
import { CHROMIUM_FLAGS, findChromium } from '../../scripts/chromium.js';

export function launchBrowser({ args = [], ...options } = {}) {
  return chromium.launch({ executablePath: findChromium(), args: [...CHROMIUM_FLAGS, ...args], ...options });
}
