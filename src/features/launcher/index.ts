import { nothing } from 'lit';
import type { AgentRoundtable } from '../../elements/index.js';
import { OnDemand } from '../../loading/index.js';
import type { Extension } from '../../setup/index.js';

const floatingChat = new OnDemand(() => import('./floating-chat/index.js'));

/** Puts a roundtable with the attribute `launcher` behind a floating button. */
export const launcher: Extension = {
  name: 'launcher',
  frame({ host, requestUpdate }, content) {
    const roundtable = host as AgentRoundtable;
    if (!roundtable.launcher) return content;
    // If the launcher cannot be loaded, the conversation stands in the page.
    return (
      floatingChat.need(requestUpdate)?.renderLauncher(roundtable, content) ?? (floatingChat.failed ? content : nothing)
    );
  },
};
