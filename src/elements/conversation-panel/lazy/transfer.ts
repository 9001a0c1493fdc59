import { html, nothing, type TemplateResult } from 'lit';
import { checkImportSize } from '../../../store/transfer/limits.js';
import { strings } from '../strings.js';
import type { Menu } from './menu.js';
import { lazyStrings } from './strings.js';

const FILES = {
  json: { extension: 'json', type: 'application/json' },
  markdown: { extension: 'md', type: 'text/markdown' },
};
/** A browser may start on a download well after the click. */
const KEEP_DOWNLOAD_MS = 60_000;

function download(text: string, title: string, untitled: string, { extension, type }: typeof FILES.json): void {
  const name = title.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || untitled;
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

export function exportEntries(menu: Menu): TemplateResult {
  const { store, attempt, t } = menu.panel;
  const entry = (format: keyof typeof FILES): TemplateResult => {
    const save = (): void => {
      menu.close();
      void attempt(async () =>
        download(await store.export(format), store.$title.get(), t(lazyStrings.fileName), FILES[format]),
      );
    };
    return html`<button class="entry" @click=${save}>${t(lazyStrings.export[format])}</button>`;
  };
  return html`${entry('markdown')}${entry('json')}`;
}

export function importEntry(menu: Menu): TemplateResult | typeof nothing {
  const { store, attempt, locked, t } = menu.panel;
  // A file brings its own agents.
  if (locked) return nothing;

  const choose = (): void => {
    menu.close();
    const input = Object.assign(document.createElement('input'), { type: 'file', accept: '.json,application/json' });
    input.onchange = async () => {
      const file = input.files?.[0];
      if (file && (await attempt(async () => store.import(await readText(file))))) store.dismissNotice('refused');
    };
    input.click();
  };
  const question = html`<p id="question">${t(lazyStrings.importQuestion)}</p>
    <div class="actions">
      <button aria-describedby="question" @click=${menu.close}>${t(strings.cancel)}</button>
      <button class="danger" aria-describedby="question" @click=${choose}>${t(lazyStrings.importConfirm)}</button>
    </div>`;
  const start = store.$messages.get().length > 0 ? () => menu.show(question) : choose;
  return html`<button class="entry" @click=${start}>${t(lazyStrings.import)}</button>`;
}
