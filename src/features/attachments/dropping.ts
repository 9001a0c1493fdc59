import { html } from 'lit';
import { atom } from 'nanostores';
import { isInComponent, stateFor } from '../../elements/index.js';
import type { Panel } from '../../setup/index.js';
import { attach } from './intake.js';
import { reading } from './readers.js';
import { strings } from './strings.js';

/** A browser repeats `dragover` at least this often, and does not reliably say when a drag has left. */
const DRAG_PULSE_MS = 400;

const draggingOver = stateFor((_: Panel) => atom(false));

/** Attaches the files that are dropped on a panel, or pasted into it. */
export function acceptDroppedFiles(panel: Panel, signal: AbortSignal): void {
  if (panel.view === 'transcript') return;
  const $dragging = draggingOver(panel);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const handle = (event: Event & Partial<ClipboardEvent & DragEvent>): void => {
    if (isInComponent(event.target) || panel.store.$refusals.get().send) return;
    const transfer = event.clipboardData ?? event.dataTransfer;
    // Office programs copy a picture of their text along with it.
    if (!transfer?.types.includes('Files') || event.clipboardData?.getData('text')) return;
    event.preventDefault();
    if (event.type !== 'dragover') attach(panel, [...transfer.files]);
    else if (reading.pending) void reading.load();
    clearTimeout(timer);
    $dragging.set(event.type === 'dragover');
    timer = setTimeout(() => $dragging.set(false), DRAG_PULSE_MS);
  };
  for (const type of ['paste', 'dragover', 'drop']) panel.root.addEventListener(type, handle, { signal });
}

export function renderDropZone(panel: Panel): unknown {
  return panel.read(draggingOver(panel)) ? html`<div class="drop-zone">${panel.t(strings.dropHere)}</div>` : undefined;
}
