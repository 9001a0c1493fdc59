import { html } from 'lit';
import { download, pickFiles, readBlob } from '../../elements/index.js';
import type { Action, Extension, Panel } from '../../setup/index.js';
import { checkImportSize, type ExportOptions } from '../../store/index.js';
import { strings } from './strings.js';

const FILES = {
  json: { extension: 'json', type: 'application/json' },
  markdown: { extension: 'md', type: 'text/markdown' },
};

/** Export and import. */
export const transfer: Extension = { name: 'transfer', conversationActions: transferActions };

const fileNameOf = (words: string): string => words.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-').replace(/^-|-$/g, '');

function transferActions({ store, t }: Panel): Action[] {
  const save = async (format: keyof typeof FILES, options?: ExportOptions): Promise<void> => {
    const { extension, type } = FILES[format];
    const text = await store.export(format, options);
    const name = fileNameOf(store.$title.get()) || fileNameOf(t(strings.fileName));
    download(`${name}${options?.public ? '.public' : ''}.${extension}`, new Blob([text], { type }));
  };
  const exports = [
    { label: t(strings.export.markdown), run: () => save('markdown') },
    { label: t(strings.export.json), run: () => save('json') },
    { label: t(strings.publish), description: t(strings.publishHint), run: () => save('json', { public: true }) },
  ];
  return store.$refusals.get().replace ? exports : [...exports, { label: t(strings.import), run: startImport }];
}

/** Unlike `file.text()`, a FileReader heeds a byte order mark, and so reads what Windows saves as UTF-16. */
function readText(file: File): Promise<string> {
  checkImportSize(file.size);
  return readBlob(file, 'readAsText');
}

function startImport(panel: Panel): void {
  const { store, t } = panel;
  const pick = (): void => void panel.attempt(() => pickAndImport(panel));
  if (!store.$messages.get().length) return pick();
  panel.openDialog({
    title: t(strings.import).replace('…', ''),
    content: html`<p>${t(strings.importQuestion)}</p>`,
    confirmLabel: t(strings.importConfirm),
    // Behind a modal dialog the picker's field would be inert.
    confirm: () => queueMicrotask(pick),
  });
}

async function pickAndImport(panel: Panel): Promise<void> {
  const { store } = panel;
  const [file] = await pickFiles(panel, { accept: '.json,application/json' });
  if (!file) return;
  await store.import(await readText(file));
  store.dismissNotice('refused');
}
