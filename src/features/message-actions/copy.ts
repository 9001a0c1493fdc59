import { joinParts, resultIn, type Message } from '../../core/index.js';
import { stateFor } from '../../elements/index.js';
import type { Action, Panel } from '../../setup/index.js';
import { strings } from './strings.js';

const CONFIRM_MS = 2000;
const ICONS = {
  copy: 'M10 8h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2zM16 4H6a2 2 0 0 0-2 2v10',
  copied: 'M4 13l5 5L20 7',
};

/** The ids of the messages that have just been copied. */
const copiedIn = stateFor((_: Panel) => new Set<string>());

/** Where the clipboard is closed, as on `http://` pages, it selects the text. */
async function copy(panel: Panel, message: Message): Promise<void> {
  const { id, status } = message;
  const text = resultIn(message)?.text ?? message.text;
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

export function copyAction(panel: Panel, { id }: Message): Action<[Message]> {
  return { label: panel.t(strings.copy), icon: copiedIn(panel).has(id) ? ICONS.copied : ICONS.copy, run: copy };
}
