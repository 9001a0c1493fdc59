import { esbuildPlugin } from '@web/dev-server-esbuild';
import { freePort } from './scripts/free-port.js';
import { launcherFor } from './scripts/browsers/launchers.js';

/** Tests name a source file as its compiled form, `.js`, just as the sources name each other. */
const typeScriptSources = {
  name: 'typescript-sources',
  resolveImport: ({ source }) => (/^(\.\.\/)+src\/.*\.js$/.test(source) ? source.replace(/js$/, 'ts') : undefined),
};

export default {
  files: 'test/**/*.browser.test.js',
  hostname: '127.0.0.1',
  // Two runs that start together would both take the default.
  port: await freePort(),
  nodeResolve: { exportConditions: ['browser', 'production'] },
  // Focus and animation frames stall in background tabs.
  concurrency: 1,
  browsers: [launcherFor(process.env.TEST_BROWSER ?? 'chromium')],
  plugins: [
    typeScriptSources,
    esbuildPlugin({ ts: true, js: true, target: 'es2022', define: { 'process.env.NODE_ENV': '"production"' } }),
  ],
  // These only end what hangs. A busy machine takes several times as long as an idle one.
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 120_000 } },
};
