import { html } from 'lit';
import { joinParts, type Message } from '../../core/index.js';
import { stateFor } from '../../elements/index.js';
import type { Panel } from '../../setup/index.js';
import { strings } from './strings.js';

const CONFIRM_MS = 2000;

/** The ids of the messages that have just been copied. */
const copiedIn = stateFor((_: Panel) => new Set<string>());

/** Where the clipboard is closed, as on `http://` pages, it selects the text. */
export async function copy(panel: Panel, { id, text, status }: Message): Promise<void> {
  const { store, t } = panel;
  const live = status === 'streaming' && store.liveParts(id).get();
  try {
    await navigator.clipboard.writeText(live ? joinParts(live, 'text') : text);
  } catch {
    const bodies = [...(panel.rowOf(id)?.querySelectorAll('[part=body]') ?? [])];
    const last = bodies.at(-1);
    if (last) getSelection()?.setBaseAndExtent(bodies[0] ?? last, 0, last, last.childNodes.length);
    return store.notify({ kind: 'refused', detail: strings.noClipboard });
  }
  copiedIn(panel).add(id);
  panel.redrawMessage(id);
  panel.announce(t(strings.copied));
  setTimeout(() => {
    copiedIn(panel).delete(id);
    panel.redrawMessage(id);
  }, CONFIRM_MS);
}

export function renderCopied(panel: Panel, { id }: Message): unknown {
  return copiedIn(panel).has(id) ? html`<small class="copied">${panel.t(strings.copied)}</small>` : undefined;
}
