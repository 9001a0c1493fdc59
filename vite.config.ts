import { defineConfig, type BuildEnvironmentOptions, type EnvironmentOptions } from 'vite';
import lock from './package-lock.json' with { type: 'json' };
import manifest from './package.json' with { type: 'json' };
import { fetchTogether } from './scripts/fetch-together.js';
import { fileGroups, helperInEntry } from './scripts/late-files.js';
import { minifyTemplates } from './scripts/minify-templates.js';

const target = 'es2022';
const PRODUCTION = { 'process.env.NODE_ENV': '"production"' };

/** Has Chrome compile a whole file off the main thread as it downloads, not each function at its first call. */
const COMPILE_HINT = '//# allFunctionsCalledOnLoad';
/** The files that run almost whole as soon as they arrive. */
const RUN_AT_ONCE = ['index', 'markdown'];

/** Libraries too large for the classic script. Both script-tag builds load each from one file beside them. */
const LARGE_LIBRARIES = ['@modelcontextprotocol/client', 'htmlparser2', 'jschardet', 'mammoth', 'unpdf/pdfjs'];

/** The version keeps a cache from giving a page the file of another release. */
function fileOf(library: string): string {
  const name = /^(@[^/]+\/)?[^/]+/.exec(library)?.[0];
  const { version } = lock.packages[`node_modules/${name}` as keyof typeof lock.packages];
  return `agent-roundtable.${`${library}-${version}`.match(/\w+/g)?.join('-')}.js`;
}

function besideTheScripts(library: string): EnvironmentOptions {
  return {
    consumer: 'client',
    define: PRODUCTION,
    build: {
      target,
      emptyOutDir: false,
      lib: { entry: library, formats: ['es'], fileName: () => fileOf(library) },
      // As the input, the name is resolved like an import in a browser. As the entry, it would be a path.
      rolldownOptions: { input: library, output: { minify: true, codeSplitting: false } },
    },
  };
}

/** A build for a script tag, with its dependencies inside. */
function scriptTag(format: 'es' | 'iife', fileName: string): EnvironmentOptions {
  return {
    define: PRODUCTION,
    build: {
      target,
      sourcemap: true,
      emptyOutDir: format === 'es',
      lib: { entry: 'src/index.ts', formats: [format], name: 'AgentRoundtable', fileName: () => fileName },
      rolldownOptions: {
        checks: { bundlerTimings: false },
        external: LARGE_LIBRARIES,
        // Lets chunks import from the entry, so that an empty widget is one file.
        preserveEntrySignatures: 'allow-extension',
        output: {
          // Unlike a module, a classic script is read in the encoding of its page, which need not be UTF-8.
          minify: format === 'es' || { compress: true, mangle: true, codegen: { asciiOnly: true } },
          comments: false,
          paths: (library) => `./${fileOf(library)}`,
          chunkFileNames: 'agent-roundtable.[name].[hash].js',
          codeSplitting: format === 'es' && {
            groups: fileGroups,
            includeDependenciesRecursively: false,
          },
          postBanner: ({ name }) => (format === 'es' && RUN_AT_ONCE.includes(name) ? COMPILE_HINT : ''),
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

const libraries = LARGE_LIBRARIES.map((library, index) => [`library${index}`, besideTheScripts(library)]);

export default defineConfig(({ command, mode }) => {
  if (command === 'serve') return { optimizeDeps: { entries: 'index.html' } };
  return {
    plugins: [minifyTemplates(), fetchTogether(), helperInEntry()],
    // An install runs the build, and its list of files would bury npm's own output.
    logLevel: 'warn',
    publicDir: false,
    builder: {},
    environments:
      mode === 'iife'
        ? { client: scriptTag('iife', 'agent-roundtable.iife.js'), ...Object.fromEntries(libraries) }
        : { client: scriptTag('es', 'agent-roundtable.js'), modules: { consumer: 'client', build: modules } },
  };
});
