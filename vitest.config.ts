import { defineConfig } from 'vitest/config';

const suite = (name: string, include: string, options: object) => ({
  test: {
    name,
    include: [include],
    // Files share a process, and so load the source and Playwright once.
    isolate: false,
    // These only end what hangs. A busy machine takes several times as long as an idle one.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
    server: { deps: { external: [/\/dist\/lib\//] } },
    ...options,
  },
});

/** A mocked module stays mocked, so these have a process each. */
const MOCKING = 'test/**/missing-code.test.js';
const NOT_IN_NODE = [MOCKING, 'test/**/*.{browser,page}.test.js', 'test/{builds,live,manual,stories}/**'];
const WITH_BROWSER = { fileParallelism: false };

export default defineConfig({
  test: {
    projects: [
      suite('node', 'test/**/*.test.js', {
        exclude: [...NOT_IN_NODE, '**/node_modules/**'],
        setupFiles: 'test/support/fresh-modules.js',
      }),
      suite('node-mocking', MOCKING, { isolate: true }),
      suite('pages', 'test/**/*.page.test.js', WITH_BROWSER),
      ...['builds', 'manual', 'stories', 'live'].map((name) => suite(name, `test/${name}/*.test.js`, WITH_BROWSER)),
    ],
  },
});
