import type { MarkdownLabels } from './context.js';

const CONFIRM_MS = 2000;

/** Copies the code under `button`. Where the clipboard is closed, as on `http://` pages, it selects the code. */
export async function copyCode(button: HTMLElement, labels: MarkdownLabels): Promise<void> {
  const code = button.closest('figure')?.querySelector('code') as HTMLElement;
  const label = button.firstChild as Text;
  try {
    await navigator.clipboard.writeText(code.textContent.replace(/\n$/, ''));
    label.data = labels.copied;
    setTimeout(() => (label.data = labels.copy), CONFIRM_MS);
  } catch {
    getSelection()?.selectAllChildren(code);
  }
}
