import { defineConfig } from 'vitest/config';

const suite = (name: string, options: object) => ({
  test: {
    name,
    include: [`test/${name}/**/*.test.{js,ts}`],
    // Files share a process, and so load the source and Playwright once.
    isolate: false,
    // Optimising PGlite's WebAssembly costs more than a test gains from it.
    execArgv: ['--liftoff-only'],
    server: { deps: { external: [/\/dist\/lib\//] } },
    ...options,
  },
});

/** A mocked module stays mocked, so these have a process each. */
const MOCKING = ['test/node/**/missing-code.test.js'];
const WITH_BROWSER = { testTimeout: 60_000, hookTimeout: 120_000, fileParallelism: false };

export default defineConfig({
  test: {
    projects: [
      suite('node', { testTimeout: 30_000, exclude: MOCKING, setupFiles: 'test/support/fresh-modules.js' }),
      suite('node-mocking', { testTimeout: 30_000, include: MOCKING, isolate: true }),
      suite('pages', WITH_BROWSER),
      suite('manual', WITH_BROWSER),
      suite('stories', WITH_BROWSER),
      suite('live', WITH_BROWSER),
    ],
  },
});
