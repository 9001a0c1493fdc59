import { html, type TemplateResult } from 'lit';
import { hasAbstained, repliesInPhaseOf, type Message } from '../../core/index.js';
import { renderIcon, stateFor } from '../../elements/index.js';
import type { Panel } from '../../setup/index.js';
import type { ConversationStore } from '../../store/index.js';

const CHEVRON = 'M9 5l7 7-7 7';

const openedIn = stateFor((_: ConversationStore) => new Set<string>());
const printing = new WeakSet<Panel>();

/** It stays the same when a reply is written again. */
const keyOf = ({ procedure, phase }: Message): string => `${procedure?.start}/${phase?.index}`;

/** A reply that waits for the person stays in view. */
function needsPerson(message: Message): boolean {
  const { status, parts } = message;
  if (status === 'streaming') return !!parts?.some((part) => part.type === 'tool' && part.state === 'approval');
  return status !== 'complete' && !hasAbstained(message);
}

const isOpen = (panel: Panel, message: Message): boolean =>
  printing.has(panel) || openedIn(panel.store).has(keyOf(message));

export function isFoldedAway(panel: Panel, message: Message): boolean {
  const { folded, heading } = message.phase ?? {};
  return !!folded && !!heading && !isOpen(panel, message) && !needsPerson(message);
}

function toggle(panel: Panel, message: Message): void {
  const { store } = panel;
  if (!openedIn(store).delete(keyOf(message))) openedIn(store).add(keyOf(message));
  for (const { id } of repliesInPhaseOf(message, store.$messages.get())) panel.redrawMessage(id);
}

export function renderFoldButton(panel: Panel, message: Message, words: string): TemplateResult {
  const handleClick = (): void => {
    // A thread that follows its end would carry the heading out of view.
    const isOpening = !isOpen(panel, message);
    toggle(panel, message);
    if (isOpening) panel.reveal(message.depth, (row) => row.querySelector('.phase-fold') ?? row);
  };
  return html`<button
    class="phase-fold"
    part="phase-fold"
    aria-expanded=${isOpen(panel, message)}
    @click=${handleClick}
  >
    ${renderIcon(CHEVRON)}${words}
  </button>`;
}

/** What a search finds in a folded reply is unfolded. */
export function openOnSearch(panel: Panel, signal: AbortSignal): void {
  const open = ({ target }: Event): void => {
    const message = panel.store.$messages.get().find((each) => each.phase?.folded && panel.rowOf(each.id) === target);
    if (message && isFoldedAway(panel, message)) toggle(panel, message);
  };
  panel.root.addEventListener('beforematch', open, { signal });
}

/** Nobody can unfold paper. */
export function openForPrint(panel: Panel, signal: AbortSignal): void {
  const redraw = ({ type }: Event): void => {
    if (type === 'beforeprint') printing.add(panel);
    else printing.delete(panel);
    panel.redrawMessage();
  };
  for (const type of ['beforeprint', 'afterprint']) addEventListener(type, redraw, { signal });
  signal.addEventListener('abort', () => printing.delete(panel));
}
