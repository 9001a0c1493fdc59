import { stateFor } from '../../elements/index.js';
import { OnDemand } from '../../loading/index.js';
import type { Extension, Panel } from '../../setup/index.js';

const views = new OnDemand(() => import('./views/index.js'));

const redrawOf = stateFor((panel: Panel) => (): void => {
  panel.requestUpdate();
  panel.redrawMessage();
});

function viewsFor(panel: Panel): ReturnType<typeof views.need> {
  const { hasStaff, rights } = panel.store.$settings.get();
  const isWanted = hasStaff || rights?.staff || panel.store.$handovers.get().length > 0;
  return isWanted ? views.need(redrawOf(panel)) : undefined;
}

/** A server's staff: calling for a person, taking over and handing back, and the lines that tell of these. */
export const staff: Extension = {
  name: 'staff',
  shownIn: ['full', 'simple'],
  views: {
    divider: (panel, subject) => viewsFor(panel)?.renderDivider(panel, subject),
    threadEnd: (panel) => viewsFor(panel)?.renderLastLine(panel),
    bar(panel) {
      panel.read(panel.store.$settings);
      panel.read(panel.store.$handovers);
      return viewsFor(panel)?.renderControls(panel);
    },
  },
};
