import { html, nothing, type TemplateResult } from 'lit';
import { agentColor, avatar, singleClick, type ConversationPanel } from '../../elements/index.js';
import type { Extension, Panel } from '../../setup/index.js';
import { strings } from './strings.js';
import { styles } from './styles.js';

const MAX_FACES = 5;

/** What an empty thread says, and the first messages that it suggests. It is no message, so no agent sees it. */
export const greeting: Extension = {
  name: 'greeting',
  styles,
  views: {
    empty(panel) {
      const { greeting: words, suggestions } = panel.host as ConversationPanel;
      return html`<slot name="empty">${words ? renderGreeting(words, panel) : renderInvitation(panel)}</slot
        >${renderSuggestions(suggestions, panel)}`;
    },
  },
};

function renderInvitation({ store, read, t, view }: Panel): TemplateResult {
  const { nextIds, undecided } = read(store.$floor);
  const saysWho = view === 'full' && !undecided && !read(store.$refusals).send;
  const first = saysWho ? read(store.$agents).find(({ id }) => id === nextIds[0]) : undefined;
  return html`<b>${t(strings.empty)}</b>${first && t(strings.emptyHint, first.name)}`;
}

function renderGreeting(words: string, { store, read }: Panel): TemplateResult {
  const agents = read(store.$agents);
  const faces = agents
    .slice(0, MAX_FACES)
    .map((agent) => html`<span ${agentColor(agent)}>${avatar(agent, agents)}</span>`);
  return html`<div class="faces">${faces}</div>
    <p class="greeting" part="greeting" dir="auto">${words.trim()}</p>`;
}

/** Buttons that each send their own words as the first message. */
function renderSuggestions(suggestions: ConversationPanel['suggestions'], panel: Panel): unknown {
  const { store, read, attempt } = panel;
  const listed = typeof suggestions === 'string' ? suggestions.split(/[|\n]/) : (suggestions ?? []);
  const texts = listed.map((text) => text.trim()).filter(Boolean);
  if (!texts.length || read(store.$refusals).send) return nothing;

  const send = (text: string): unknown =>
    singleClick(() => {
      panel.follow();
      void attempt(() => store.send(text));
    });
  return html`<div class="suggestions">
    ${texts.map((text) => html`<button part="suggestion" dir="auto" @click=${send(text)}>${text}</button>`)}
  </div>`;
}
