import type { Panel } from '../../../setup/index.js';

/**
 * Runs an action that rewrites the end of the thread, and follows that end. A thread that shrinks and grows again
 * looks as if the reader had scrolled up, so following begins once the change is on screen.
 */
export async function followChange(panel: Panel, action: () => unknown): Promise<void> {
  const unlisten = panel.store.$messages.listen(async () => {
    unlisten();
    await panel.host.updateComplete;
    panel.follow();
  });
  try {
    await action();
  } finally {
    unlisten();
  }
}
