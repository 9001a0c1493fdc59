import { onDemand } from '../shared/on-demand.js';
import { extras } from './on-demand.js';
import type { PanelContext } from './panel-context.js';

/** Watches for the first use of anything beyond a plain exchange: a `data-opens` button, a file or an `@`. */
export function listenForExtras(panel: PanelContext): void {
  const handOver = (event: Event): void => {
    const { type, data, clipboardData, dataTransfer } = event as InputEvent & ClipboardEvent;
    const target = event.target as HTMLElement;
    // Office programs copy a picture of their text along with it.
    const transfer = clipboardData?.getData('text') ? null : (clipboardData ?? dataTransfer);
    // Files can be taken only while the event lasts.
    const files = transfer?.types.includes('Files') ? [...transfer.files] : undefined;
    if (files) event.preventDefault();
    if (files || (type === 'click' ? target.dataset.opens : /[@＠]/.test(data ?? ''))) {
      onDemand(panel.store, extras.load(), ({ extend }) => extend(panel, type, target, files));
    }
  };
  for (const type of ['click', 'input', 'paste', 'dragover', 'drop']) panel.root.addEventListener(type, handOver);
}
