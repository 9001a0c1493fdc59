import type { Panel } from '../../../setup/index.js';

/**
 * Brings a dialog back with what was typed, if `saving` fails. The reason may be that someone else has signed in, who is
 * not to read it.
 */
export function reopenIfRefused(panel: Panel, saving: Promise<unknown>, reopen: (error: unknown) => void): void {
  const { store } = panel;
  const { personId } = store.$settings.get();
  saving.catch((error: unknown) => {
    if (panel.store === store && store.$settings.get().personId === personId) reopen(error);
  });
}
