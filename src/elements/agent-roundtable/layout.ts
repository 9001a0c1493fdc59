import { nothing, type TemplateResult } from 'lit';
import { html, unsafeStatic } from 'lit/static-html.js';
import { text } from '../../setup/index.js';
import { LIST_PARTS } from '../agent-list/agent-list.js';
import { SELECTOR_PARTS } from '../chat-mode-selector/chat-mode-selector.js';
import { PANEL_PARTS, type ConversationPanel } from '../conversation-panel/conversation-panel.js';
import { viewNamed } from '../conversation-panel/view.js';
import { heightProbe } from '../shared/auto-height.js';
import { $panelsApart } from '../shared/panels-apart.js';
import { tagName } from '../shared/tag-name.js';

type PassedOn = Pick<ConversationPanel, 'view' | 'feedback' | 'imageOrigins' | 'greeting' | 'suggestions'>;
type Host = HTMLElement & PassedOn & { conversation?: string; launcher?: boolean };

const LAYOUT_TAGS = ['agent-list', 'chat-mode-selector', 'conversation-panel'];
const NOT_LAYOUT = 'script, style, template, [slot]';
const PANEL_SLOTS = ['empty', 'composer-tool', 'message-action'];

/** The page's own layout if it has one, inside the host or elsewhere, and otherwise the built-in one. */
export function renderLayout(host: Host, hasAutoHeight: boolean): TemplateResult {
  const children = [...host.children];
  if (children.some((child) => !child.matches(`${tagName('chat-agent')}, ${NOT_LAYOUT}`))) return html`<slot></slot>`;
  const isShownApart = [...$panelsApart.get().values()].includes(text(host.conversation) ?? '');
  if (isShownApart && !host.view && !host.launcher) return html``;
  // Passing on an empty slot would hide the panel's own content for it.
  const slots = PANEL_SLOTS.filter((name) => children.some(({ slot }) => slot === name));
  const view = viewNamed(host.view) ?? 'full';
  const grows = view === 'transcript' || hasAutoHeight ? 'grows' : '';
  const [list, selector, panel] = LAYOUT_TAGS.map((tag) => unsafeStatic(tagName(tag)));
  /* eslint-disable lit/binding-positions, lit/no-invalid-html -- The tags follow the page's prefix. */
  const header = html`<div class="header" part="header">
    <${list} class="list" exportparts=${LIST_PARTS}></${list}>
    <${selector} class="selector" exportparts=${SELECTOR_PARTS}></${selector}>
  </div>`;
  return html`${heightProbe}<div class="frame ${view}" part="frame">
    <div class=${grows}>
      <slot name="header"></slot>
      ${view === 'full' ? header : nothing}
      <${panel}
        class="panel ${grows}"
        .view=${host.view}
        .feedback=${host.feedback}
        exportparts=${PANEL_PARTS}
        .imageOrigins=${host.imageOrigins}
        .greeting=${host.greeting}
        .suggestions=${host.suggestions}
        >${slots.map((name) => html`<slot name=${name} slot=${name}></slot>`)}</${panel}>
    </div>
  </div>`;
  /* eslint-enable lit/binding-positions, lit/no-invalid-html */
}
