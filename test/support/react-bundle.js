import { fileURLToPath } from 'node:url';
import { build } from 'vite';

/** The libraries that the package loads late are large, and no React test needs them. */
export const withoutLateLibraries = {
  name: 'without-late-libraries',
  enforce: 'pre',
  resolveId: (id, _importer, { kind }) =>
    kind === 'dynamic-import' && !id.startsWith('.') ? { id, external: true } : null,
};

/** One script that sets the globals `React`, `createRoot`, `Dialog` (Radix's) and `Roundtable`, from the built package. */
export async function reactBundle(mode = 'development') {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': JSON.stringify(mode) },
    resolve: { conditions: ['browser', 'module', 'production'] },
    plugins: [withoutLateLibraries],
    build: {
      write: false,
      minify: false,
      lib: { entry: fileURLToPath(new URL('react-globals.js', import.meta.url)), formats: ['es'] },
      rolldownOptions: { checks: { moduleLevelDirective: false }, output: { codeSplitting: false } },
    },
  });
  return output[0].code;
}

export async function openWithReact(browser, url, bundle) {
  const page = await browser.newPage();
  await page.goto(url);
  await page.addScriptTag({ type: 'module', content: bundle });
  await page.waitForFunction('window.Roundtable');
  return page;
}
