import { html, nothing, type TemplateResult } from 'lit';
import { resultIn, type Message, type Part } from '../../../core/index.js';
import type { Panel } from '../../../setup/index.js';
import { entriesOf, toggleActions, type Entry, type Menu } from '../../shared/action-menu.js';
import { avatar } from '../../shared/avatar.js';
import { isOwn } from '../../shared/is-own.js';
import { renderIcon, singleClick } from '../kit/controls.js';
import type { PanelContext } from '../panel-context.js';
import { strings } from '../strings.js';
import { renderEnding, renderNotes } from './ending.js';
import type { RowState } from './row-state.js';

/** What a row has besides its state. */
interface RowContext {
  content: Node;
  thinking: boolean;
  hidden: boolean;
  /** The message as it is when an action is chosen. */
  current(): Message;
}

/** Everything around a message's `content`: who wrote it, how it ended, and what can be done with it. */
export function renderMessage(state: RowState, row: RowContext, panel: PanelContext): TemplateResult {
  const { message, agent } = state;
  const { role, status } = message;
  const { t, view } = panel;
  // Whoever reads a transcript wrote none of it.
  const own = view !== 'transcript' && isOwn(message, panel.store);
  // The person's default name is a word like any other.
  const name = own || resultIn(message) ? t(message.name) : message.name;
  const remark = row.thinking ? strings.thinking : role === 'user' && !own && view !== 'transcript' && strings.person;
  const menu: Menu<[Message], Panel> = {
    label: t(strings.actionsMenu),
    listOf: (extension) => extension.messageActions,
    about: () => [row.current()],
  };
  const entries = view === 'transcript' ? [] : entriesOf(panel, menu);
  const isResult = !!resultIn(message);
  const classes = [
    role,
    own ? 'own bubble' : isResult ? 'result' : 'other',
    status,
    message.excluded && 'excluded',
    message.deleted && 'deleted',
  ];
  return html`${renderDivider(state, panel)}
    <article
      part="message ${role}-message"
      class=${classes.filter(Boolean).join(' ')}
      aria-label=${name}
      ?hidden=${row.hidden}
    >
      ${own || isResult ? nothing : avatar(agent ?? message, panel.store.$agents.get())}${renderMenuButton(entries, menu, panel)}
      <header class=${own || isResult ? 'visually-hidden' : ''}>
        <bdi part="author">${name}</bdi> ${panel.show('messageHeader', { message })}
        ${remark ? html`<small>${t(remark)}</small>` : nothing}
      </header>
      ${row.content}
      <div class="marks">${panel.show('messageFooter', { message })}</div>
      ${panel.outlets.show('footer', { message }) ?? nothing}${renderNotes(state, panel)}${renderEnding(state, panel)}${renderTools(message, entries, panel)}
    </article>`;
}

/** Around the page's own component for a message stays only what the conversation cannot go on without. */
export function renderReplaced(
  state: RowState,
  row: { component: Node; parts: readonly Part[]; hidden: boolean },
  panel: PanelContext,
): TemplateResult {
  const { message } = state;
  const asking = row.parts.filter((part) => part.type === 'tool').filter(({ state }) => state === 'approval');
  return html`${renderDivider(state, panel)}
    <article part="message ${message.role}-message" aria-label=${message.name} ?hidden=${row.hidden}>
      ${row.component}${asking.map((part) => panel.show('tool', { part, message }))}
      ${panel.outlets.show('footer', { message }) ?? nothing}${renderEnding(state, panel)}
    </article>`;
}

function renderDivider({ message, previous, opensRound }: RowState, panel: Panel): unknown {
  const given = panel.show('divider', { message, previous });
  const round = opensRound && panel.view !== 'simple' ? panel.t(strings.round, message.round) : nothing;
  const words = given === nothing ? round : given;
  return words === nothing ? nothing : html`<div class="round" part="round">${words}</div>`;
}

/** The simple view has no menu that would only repeat the icons. */
function renderMenuButton(entries: readonly Entry[], menu: Menu<[Message], Panel>, panel: Panel): unknown {
  const { t, view } = panel;
  if (!entries.some(({ icon }) => !icon || view === 'full')) return nothing;
  return html`<button
    class="more quiet"
    part="actions"
    aria-haspopup="menu"
    aria-label=${t(strings.actions)}
    @click=${(event: Event) => toggleActions(panel, event, menu)}
  ></button>`;
}

function renderTools(message: Message, entries: readonly Entry[], panel: Panel): unknown {
  const { role, status, deleted, text, parts } = message;
  const isSaid =
    role === 'agent' && !resultIn(message) && status !== 'streaming' && !deleted && (text || parts?.length);
  if (!isSaid || panel.view === 'transcript') return nothing;
  return html`<div class="tools" part="message-tools">
    ${entries.filter(({ icon }) => icon).map(renderIconButton)}${panel.show('messageTools', { message })}
  </div>`;
}

function renderIconButton({ label, icon = '', refusal, choose }: Entry): TemplateResult {
  return html`<button
    class="icon quiet"
    part="message-tool"
    aria-label=${label}
    aria-disabled=${!!refusal}
    title=${refusal ?? label}
    @click=${singleClick(() => refusal || choose())}
  >
    ${renderIcon(icon)}
  </button>`;
}
