import { html } from 'lit';
import { checkImportSize } from '../../../../store/index.js';
import { openDialog } from '../../../shared/dialog.js';
import type { MenuItem } from '../../../shared/menu.js';
import type { PanelContext } from '../../panel-context.js';
import { lazyStrings } from '../strings.js';

const FILES = {
  json: { extension: 'json', type: 'application/json' },
  markdown: { extension: 'md', type: 'text/markdown' },
};
/** A browser may start on a download well after the click. */
const KEEP_DOWNLOAD_MS = 60_000;

const fileNameOf = (words: string): string => words.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-').replace(/^-|-$/g, '');

function download(text: string, title: string, untitled: string, { extension, type }: typeof FILES.json): void {
  const name = fileNameOf(title) || fileNameOf(untitled);
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement('a'), { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

/** Unlike `file.text()`, a FileReader heeds a byte order mark, and so reads what Windows saves as UTF-16. */
function readText(file: File): Promise<string> {
  checkImportSize(file.size);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

export function transferItems(panel: PanelContext): MenuItem[] {
  const { store, attempt, locked, t } = panel;
  const exports = (['markdown', 'json'] as const).map((format) => ({
    label: t(lazyStrings.export[format]),
    choose: () =>
      attempt(async () =>
        download(await store.export(format), store.$title.get(), t(lazyStrings.fileName), FILES[format]),
      ),
  }));
  // A file brings its own agents.
  return locked ? exports : [...exports, { label: t(lazyStrings.import), choose: () => startImport(panel) }];
}

function startImport(panel: PanelContext): void {
  const { store, t } = panel;
  if (!store.$messages.get().length) return pickFile(panel);
  openDialog(panel, {
    title: t(lazyStrings.import).replace('…', ''),
    content: html`<p>${t(lazyStrings.importQuestion)}</p>`,
    confirmLabel: t(lazyStrings.importConfirm),
    confirm: () => pickFile(panel),
  });
}

function pickFile({ store, attempt }: PanelContext): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: '.json,application/json' });
  input.onchange = async () => {
    const file = input.files?.[0];
    if (file && (await attempt(async () => store.import(await readText(file))))) store.dismissNotice('refused');
  };
  input.click();
}
