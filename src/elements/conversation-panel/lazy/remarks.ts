// What the panel says about a conversation only when there is cause to.
import { html, nothing, type TemplateResult } from 'lit';
import type { Health, Message, Usage } from '../../../core/index.js';
import { isolate, type Translate } from '../../../language/index.js';
import { adoptStyles } from '../../shared/adopt-styles.js';
import type { PanelContext } from '../panel-context.js';
import { strings } from '../strings.js';
import { styles } from './remarks.styles.js';
import { lazyStrings } from './strings.js';

/** How many agents are offered when nobody is picked. The agent list has them all. */
const CHOICES = 6;
const RIGHT_TO_LEFT_MARK = '\u200f';

/** Empty when the cost is unknown. However small one is, it never rounds to $0. */
export function formatPrice({ cost, partial, inputTokens, outputTokens }: Usage, t: Translate): string {
  // Zero is a price only where tokens were spent and all of them were priced.
  if (cost === null || (cost === 0 && (partial || inputTokens + outputTokens === 0))) return '';
  const digits =
    cost > 0 && cost < 0.01 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: cost < 1 ? 4 : 2 };
  const written = cost.toLocaleString(t.locale, { style: 'currency', currency: 'USD', ...digits });
  // Arabic's "US$" would be shown as "$US".
  const amount = written.includes(RIGHT_TO_LEFT_MARK) ? written.replace('US$', isolate) : written;
  return partial ? t(lazyStrings.atLeast, amount) : amount;
}

/** The limits that a reply ran into, in words. */
export function describeLimits({ name, cutOff, briefing }: Message, t: Translate): unknown[] {
  return [cutOff && t(lazyStrings.cutOff[cutOff]), briefing?.trimmed && t(lazyStrings.trimmed, name)];
}

export function renderHealth({ score, local }: Health, { root, t }: PanelContext): TemplateResult {
  adoptStyles(root, styles);
  return html`<span part="health" title=${local ? t(lazyStrings.localHealthHint) : nothing}>
    ${local ? t(lazyStrings.localHealth) : t(lazyStrings.health)}
    <meter aria-hidden="true" max="100" low="35" high="65" optimum="100" value=${score}></meter>
    ${Math.round(score).toLocaleString(t.locale)}
  </span>`;
}

export function renderWhomToPick({ store, root, read, attempt, locked, t }: PanelContext): unknown {
  // The agents are the server's, and it has not answered yet.
  if (read(store.$settings).personId === null) return nothing;
  adoptStyles(root, styles);
  const agents = read(store.$agents);
  const unmuted = agents.filter((agent) => !agent.muted);
  const reason = unmuted.length
    ? t(lazyStrings.nobodyPicked)
    : agents.length
      ? t(lazyStrings.allMuted)
      : t(locked ? strings.nobodyAnswers : lazyStrings.noAgents);
  const pick = (id: string): unknown =>
    attempt(() => {
      store.muteAgent(id, false);
      store.processAgentIntent({ toEnable: [id], toDisable: [] });
      return store.$messages.get().at(-1)?.role === 'user' && store.nextTurn();
    });
  const choices = (unmuted.length ? unmuted : agents).slice(0, CHOICES);
  return html`<div class="pick actions" part="notice" role="status">
    ${reason}${choices.map(({ id, name }) => html`<button @click=${() => pick(id)}>${name}</button>`)}
  </div>`;
}
