import type { Panel } from '../../../setup/index.js';

/** A browser may start on a download well after the click. */
const KEEP_DOWNLOAD_MS = 60_000;

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

/** Resolves to the files that the person picks, which are none if they cancel. */
export function pickFiles({ root }: Panel, options: { multiple?: boolean; accept?: string }): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', hidden: true, ...options });
  root.append(input);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve([...(input.files ?? [])]);
      input.remove();
    };
    input.click();
  });
}
