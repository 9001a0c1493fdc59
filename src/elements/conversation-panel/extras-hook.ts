import { onDemand } from '../shared/on-demand.js';
import { extras } from './on-demand.js';
import type { PanelContext } from './panel-context.js';

type Watched = InputEvent & ClipboardEvent & { target: HTMLElement };

/** Watches for the first use of anything beyond a plain exchange: a button with a menu, a file or an `@`. */
export function listenForExtras(panel: PanelContext): void {
  const handOver = (event: Watched): void => {
    const { type, target } = event;
    // Office programs copy a picture of their text along with it.
    const transfer = event.clipboardData?.getData('text') ? null : (event.clipboardData ?? event.dataTransfer);
    // Files can be taken only while the event lasts.
    const files = transfer?.types.includes('Files') ? [...transfer.files] : undefined;
    if (files) event.preventDefault();
    if (files || (type === 'click' && target.ariaHasPopup) || /[@＠]/.test(event.data as string)) {
      onDemand(panel.store, extras.load(), ({ extend }) => extend(panel, type, target, files));
    }
  };
  for (const type of ['click', 'input', 'paste', 'dragover', 'drop'])
    panel.root.addEventListener(type, handOver as EventListener);
}
