import { css, html, nothing, type TemplateResult } from 'lit';
import { adoptStyles } from '../../shared/adopt-styles.js';
import { avatar } from '../../shared/avatar.js';
import type { ConversationPanel } from '../conversation-panel.js';
import type { PanelContext } from '../panel-context.js';
import { agentColor } from './extras/agent-color.js';

const MAX_FACES = 5;

const styles = css`
  .empty:has(.faces) {
    padding-top: 2em;
  }
  .faces,
  .suggestions {
    display: flex;
    justify-content: center;
  }
  .faces > * {
    display: flex;
    margin-inline: -0.2em;
    border: 2px solid var(--_background);
    border-radius: 50%;
    font-size: 1.35em;
  }
  .greeting {
    max-width: 30em;
    margin: 0.8em auto 0;
    color: var(--_text);
    font-size: 1.15em;
    white-space: pre-line;
    overflow-wrap: anywhere;
    text-wrap: balance;
  }
  .suggestions {
    flex-wrap: wrap;
    gap: 0.5em;
    margin-top: 1.25em;
  }
  .suggestions button {
    padding: 0.45em 1em;
    border-radius: calc(var(--_radius) * 1.5);
    color: var(--_text);
    font-weight: 400;
    overflow-wrap: anywhere;
  }
`;

/** The greeting under the agents' faces. It is no message, so no agent sees it. */
export function renderGreeting(greeting: string, { store, root }: PanelContext): TemplateResult {
  adoptStyles(root, styles);
  const faces = store.$agents.get().slice(0, MAX_FACES);
  return html`<div class="faces">${faces.map((agent) => html`<span ${agentColor(agent)}>${avatar(agent)}</span>`)}</div>
    <p class="greeting" part="greeting" dir="auto">${greeting.trim()}</p>`;
}

/** Buttons that each send their own words as the first message. */
export function renderSuggestions(suggestions: ConversationPanel['suggestions'], panel: PanelContext): unknown {
  const { store, root, read, attempt } = panel;
  const listed = typeof suggestions === 'string' ? suggestions.split(/[|\n]/) : (suggestions ?? []);
  const texts = listed.map((text) => text.trim()).filter(Boolean);
  if (!texts.length || read(store.$restrictions).messages) return nothing;
  adoptStyles(root, styles);

  const send = (text: string) => (event: MouseEvent) => {
    if (event.detail > 1) return;
    panel.thread.follow();
    void attempt(() => store.send(text, { to: store.$settings.get().draftTo }));
  };
  return html`<div class="suggestions">
    ${texts.map((text) => html`<button part="suggestion" dir="auto" @click=${send(text)}>${text}</button>`)}
  </div>`;
}
