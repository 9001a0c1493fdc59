import type { Translate } from '../language/index.js';
import { strings } from './strings.js';

const CONFIRM_MS = 2000;

/** Copies the code under `button`. Where the clipboard is closed, as on `http://` pages, it selects the code. */
export async function copyCode(button: HTMLElement, t: Translate): Promise<void> {
  const code = button.closest('figure')?.querySelector('code') as HTMLElement;
  const label = button.firstChild as Text;
  try {
    await navigator.clipboard.writeText(code.textContent.replace(/\n$/, ''));
    label.data = t(strings.copied);
    setTimeout(() => (label.data = t(strings.copy)), CONFIRM_MS);
  } catch {
    getSelection()?.selectAllChildren(code);
  }
}
