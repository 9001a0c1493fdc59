import { parseSync } from 'vite';
import { editCode } from './edit-code.js';

const statementsOf = (code) => parseSync('chunk.js', code).program.body;

/**
 * A Vite plugin that has the entry offer what it shares with its chunks under the minified names themselves.
 * The bundler invents a second name for each, and those do not compress.
 */
export function plainExports() {
  return {
    name: 'plain-exports',
    applyToEnvironment: ({ name }) => name === 'client',
    generateBundle(_, bundle) {
      const chunks = Object.values(bundle).filter(({ type }) => type === 'chunk');
      const entry = chunks.find(({ isEntry }) => isEntry);
      if (chunks.some(({ dynamicImports }) => dynamicImports.includes(entry.fileName))) {
        this.warn('A module of the entry is also loaded by import(). Import it directly to save bytes.');
        return;
      }

      const publicNames = this.getModuleInfo(entry.facadeModuleId).exports;
      const { start, end, specifiers } = statementsOf(entry.code).find(({ type }) => type === 'ExportNamedDeclaration');
      const isPublic = ({ exported }) => publicNames.includes(exported.name);
      const shared = new Map(
        specifiers.filter((each) => !isPublic(each)).map(({ exported, local }) => [exported.name, local.name]),
      );
      const list = [
        ...[...new Set(shared.values())].sort(),
        ...specifiers.filter(isPublic).map(({ exported, local }) => `${local.name} as ${exported.name}`),
      ];
      entry.code = editCode(entry.code, [{ start, end, text: `export{${list}};` }]);

      for (const chunk of chunks.filter(({ imports }) => imports.includes(entry.fileName))) {
        const edits = statementsOf(chunk.code)
          .filter(({ source }) => source?.value === `./${entry.fileName}`)
          .flatMap((statement) => statement.specifiers)
          .filter(({ imported }) => shared.has(imported.name))
          .map(({ start, end, imported, local }) => ({
            start,
            end,
            text: `${shared.get(imported.name)} as ${local.name}`,
          }));
        chunk.code = editCode(chunk.code, edits);
      }
    },
  };
}
