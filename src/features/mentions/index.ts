import { OnDemand } from '../../loading/index.js';
import type { Extension, Panel } from '../../setup/index.js';
import type { Completion } from './completion/index.js';

const code = new OnDemand(() => import('./completion/index.js'));
const completions = new WeakMap<Panel, Completion>();

/** Completes `@name` in the composer, from the first `@` on. The store reads mentions whether or not this is here. */
export const mentions: Extension = {
  name: 'mentions',
  shownIn: ['full'],
  views: { tray: (panel) => completions.get(panel)?.view(panel.read(panel.store.$draft)) },
  connect(panel, signal) {
    const start = async (): Promise<void> => {
      const { Completion } = await code.require();
      if (signal.aborted) return;
      if (!completions.has(panel)) completions.set(panel, new Completion(panel, signal));
      panel.requestUpdate();
      await panel.host.updateComplete;
      completions.get(panel)?.suggest();
    };
    const handleInput = ({ data }: InputEvent): void => {
      if (completions.has(panel)) completions.get(panel)?.suggest();
      else if (/[@＠]/.test(data ?? '')) void panel.attempt(start);
    };
    panel.composer.addEventListener('input', handleInput, { signal });
    signal.addEventListener('abort', () => completions.delete(panel));
  },
};
