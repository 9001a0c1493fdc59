import type { LitElement } from 'lit';
import type { PanelContext } from '../../panel-context.js';

/**
 * Runs an action that rewrites the end of the thread, and follows that end. A thread that shrinks and grows again
 * looks as if the reader had scrolled up, so following begins once the change is on screen.
 */
export async function followChange({ store, thread, root }: PanelContext, action: () => unknown): Promise<void> {
  const unlisten = store.$messages.listen(async () => {
    unlisten();
    await (root.host as LitElement).updateComplete;
    thread.follow();
  });
  try {
    await action();
  } finally {
    unlisten();
  }
}
