import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Message, ToolPart } from '../../core/index.js';
import { keptElement } from '../../elements/index.js';
import { isTag, type Extension, type Panel } from '../../setup/index.js';
import { mayApprove, renderApproval } from './approval.js';
import { renderCall, renderCallLine } from './call.js';
import { styles } from './styles.js';

/** Tool calls in a reply, with their approval and the page's own element for a result. */
export const tools: Extension = {
  name: 'tools',
  styles,
  views: { tool: (panel, { part, message }) => renderToolCall(part, message, panel) },
};

function renderToolCall(call: ToolPart, message: Message, panel: Panel): unknown {
  const isFull = panel.view === 'full';
  // The line above the next reply says it. The full view keeps the call where the reply would otherwise be empty.
  if (call.transfer && (!isFull || message.text)) return nothing;
  const asks = call.state === 'approval' && !call.form && message.status === 'streaming' && mayApprove(panel);
  const tag = panel.store.$settings.get().tools?.find(({ name }) => name === call.name)?.element ?? '';
  const hasElement = call.state === 'done' && 'output' in call && isTag(tag);
  const isBare = !isFull && !asks;
  return guard(
    [call, asks, tag, isFull],
    () =>
      html`<div class=${isBare ? 'tool bare' : 'tool'} part="tool" data-state=${call.state}>
        ${isFull ? renderCall(call, panel, asks) : nothing}${isBare ? renderCallLine(call, panel) : nothing}
        ${asks ? renderApproval(call, message, panel) : nothing}
        ${hasElement ? html`<div class="tool-result">${keptElement(tag, { call })}</div>` : nothing}
      </div>`,
  );
}
