import { defineConfig, type BuildEnvironmentOptions, type EnvironmentOptions } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { arrangeForGzip } from './scripts/arrange-for-gzip.js';
import { inlineNamespaces } from './scripts/inline-namespaces.js';
import { minifyTemplates } from './scripts/minify-templates.js';
import { nameChunks } from './scripts/name-chunks.js';
import { plainExports } from './scripts/plain-exports.js';
import { shortenNames } from './scripts/shorten-names.js';
import { trimLibraries } from './scripts/trim-libraries.js';
import { trimMarked } from './scripts/trim-marked.js';

const target = 'es2022';

/** Has Chrome compile a whole file off the main thread as it downloads, not each function at its first call. */
const COMPILE_HINT = '//# allFunctionsCalledOnLoad';

/** All that an empty widget needs stays in the entry, also what later chunks share with it. */
const ENTRY_CHUNK = { name: 'index', tags: ['$initial' as const] };

/** What a first reply needs goes in one file, which compresses better than several. */
const REPLY_CHUNK = {
  name: 'reply',
  test: /src\/(http\/(?!endpoint|explain|json)|adapters\/(shared\/(reply|think-filter)|openai(\/decoder|\.ts))|core\/prompt)|src\/markdown\/(?!highlight|math|image|copy|entities|lazy)|eventsource-parser|\/marked\//,
};

/** A build for a script tag, with its dependencies inside. */
function scriptTag(format: 'es' | 'iife', fileName: string): EnvironmentOptions {
  return {
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      target,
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
          codeSplitting: format === 'es' && {
            groups: [ENTRY_CHUNK, REPLY_CHUNK],
            includeDependenciesRecursively: false,
          },
          postBanner: ({ name }) => (format === 'es' && ['index', 'reply'].includes(name) ? COMPILE_HINT : ''),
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
  lib: {
    entry: [
      ...Object.values(manifest.exports).flatMap((entry) => (typeof entry === 'string' ? [] : entry.default)),
      ...Object.values(manifest.bin),
      'dist/lib/store/index.js',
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
    plugins: [
      minifyTemplates(),
      trimMarked(),
      trimLibraries(),
      mode !== 'iife' && plainExports(),
      mode !== 'iife' && inlineNamespaces(REPLY_CHUNK.name),
      mode !== 'iife' && arrangeForGzip([ENTRY_CHUNK.name, REPLY_CHUNK.name]),
      nameChunks('agent-roundtable'),
      mode !== 'iife' && shortenNames(['src/index.ts']),
    ],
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
