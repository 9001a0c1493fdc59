import { defineConfig } from 'vitest/config';

const suite = (name: string, include: string, options: object) => ({
  test: {
    name,
    include: [include],
    // Files share a process, and so load the source and Playwright once.
    isolate: false,
    server: { deps: { external: [/\/dist\/lib\//] } },
    ...options,
  },
});

/** A mocked module stays mocked, so these have a process each. */
const MOCKING = 'test/**/missing-code.test.js';
const NOT_IN_NODE = [MOCKING, 'test/**/*.{browser,page}.test.js', 'test/{builds,live,manual,stories}/**'];
const WITH_BROWSER = { testTimeout: 60_000, hookTimeout: 120_000, fileParallelism: false };

export default defineConfig({
  test: {
    projects: [
      suite('node', 'test/**/*.test.js', {
        testTimeout: 30_000,
        exclude: [...NOT_IN_NODE, '**/node_modules/**'],
        setupFiles: 'test/support/fresh-modules.js',
      }),
      suite('node-mocking', MOCKING, { testTimeout: 30_000, isolate: true }),
      suite('pages', 'test/**/*.page.test.js', WITH_BROWSER),
      ...['builds', 'manual', 'stories', 'live'].map((name) => suite(name, `test/${name}/*.test.js`, WITH_BROWSER)),
    ],
  },
});
