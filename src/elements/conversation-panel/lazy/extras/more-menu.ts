import { html } from 'lit';
import { openDialog } from '../../../shared/dialog.js';
import { toggleMenu } from '../../../shared/menu.js';
import { onDemand } from '../../../shared/on-demand.js';
import type { PanelContext } from '../../panel-context.js';
import { strings as panelStrings } from '../../strings.js';
import { openSearch } from '../search-bar.js';
import { lazyStrings } from '../strings.js';
import { strings } from './strings.js';
import { transferItems } from './transfer.js';

export function toggleMoreMenu(panel: PanelContext, button: HTMLButtonElement): void {
  const { store, t } = panel;
  toggleMenu(button, t(panelStrings.more), [
    { label: t(lazyStrings.search), choose: () => openSearch(panel) },
    {
      label: t(lazyStrings.details),
      choose: () => onDemand(store, import('./details.js'), ({ showDetails }) => showDetails(panel)),
    },
    ...transferItems(panel),
    {
      label: t(lazyStrings.clear),
      refusal: store.$messages.get().length ? undefined : t(strings.nothingSaid),
      choose: () => confirmClearing(panel),
    },
  ]);
}

function confirmClearing(panel: PanelContext): void {
  const { store, attempt, t } = panel;
  openDialog(panel, {
    title: t(lazyStrings.clear),
    content: html`<p>${t(lazyStrings.clearQuestion)}</p>`,
    confirmLabel: t(lazyStrings.clearConfirm),
    confirm: () => void attempt(() => store.clear()),
  });
}
