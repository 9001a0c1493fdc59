import { defineConfig, type BuildEnvironmentOptions, type EnvironmentOptions } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { fetchTogether } from './scripts/fetch-together.js';
import { minifyTemplates } from './scripts/minify-templates.js';

const target = 'es2022';

/** Has Chrome compile a whole file off the main thread as it downloads, not each function at its first call. */
const COMPILE_HINT = '//# allFunctionsCalledOnLoad';

/** All that an empty widget needs stays in the entry, also what later chunks share with it. */
const ENTRY_CHUNK = { name: 'index', tags: ['$initial' as const] };

/** A build for a script tag, with its dependencies inside. */
function scriptTag(format: 'es' | 'iife', fileName: string): EnvironmentOptions {
  return {
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      target,
      sourcemap: true,
      emptyOutDir: format === 'es',
      lib: { entry: 'src/index.ts', formats: [format], name: 'AgentRoundtable', fileName: () => fileName },
      rolldownOptions: {
        checks: { bundlerTimings: false },
        // Lets chunks import from the entry, so that an empty widget is one file.
        preserveEntrySignatures: 'allow-extension',
        output: {
          // Unlike a module, a classic script is read in the encoding of its page, which need not be UTF-8.
          minify: format === 'es' || { compress: true, mangle: true, codegen: { asciiOnly: true } },
          comments: false,
          chunkFileNames: 'agent-roundtable.[name].[hash].js',
          codeSplitting: format === 'es' && {
            groups: [ENTRY_CHUNK],
            includeDependenciesRecursively: false,
          },
          postBanner: ({ name }) => (format === 'es' && name === 'index' ? COMPILE_HINT : ''),
        },
      },
    },
  };
}

/** The modules for bundlers and Node, one for each source file. */
const modules: BuildEnvironmentOptions = {
  target,
  outDir: 'dist/lib',
  minify: false,
  sourcemap: true,
  lib: {
    entry: [
      ...Object.values(manifest.exports).flatMap((entry) => (typeof entry === 'string' ? [] : entry.default)),
      ...Object.values(manifest.bin),
    ].map((built) => built.replace(/dist\/lib(.*)\.js$/, 'src$1.ts')),
    formats: ['es'],
  },
  rolldownOptions: {
    // With a file for each module, 'use client' is kept.
    checks: { moduleLevelDirective: false },
    external: /^[@a-z][^:]*$|^node:/,
    output: { preserveModules: true, preserveModulesRoot: 'src', entryFileNames: '[name].js' },
  },
};

export default defineConfig(({ command, mode }) => {
  if (command === 'serve') return { optimizeDeps: { entries: 'index.html' } };
  return {
    plugins: [minifyTemplates(), fetchTogether()],
    // An install runs the build, and its list of files would bury npm's own output.
    logLevel: 'warn',
    publicDir: false,
    builder: {},
    environments:
      mode === 'iife'
        ? { client: scriptTag('iife', 'agent-roundtable.iife.js') }
        : { client: scriptTag('es', 'agent-roundtable.js'), modules: { consumer: 'client', build: modules } },
  };
});
