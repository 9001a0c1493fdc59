import type { ConversationStorage } from '../../core/index.js';
import { loadingProblems, OnDemand } from '../../loading/index.js';
import { EmbeddedElement } from '../shared/embedded-element.js';

const view = new OnDemand(() => import('./view.js'));

/**
 * Lists the stored conversations of an `<agent-roundtable persist>`: new, switch, rename, search, and delete with undo.
 * All but this shell loads when a page first shows the tag.
 *
 * @tag conversation-list
 * @attr for - The id of the `<agent-roundtable>`. By default it is the one around the list, or else the first.
 * @fires {CustomEvent<{ id: string }>} conversation-change - The person has opened another conversation.
 * @csspart new - The button that starts a conversation.
 * @csspart search - The search field.
 * @csspart conversation - One conversation's button. The open one also has `current`.
 * @csspart handover - In it, that it waits for a person or is with one.
 * @csspart more - The button that opens a conversation's `menu`.
 * @csspart menu - The open menu.
 * @csspart menu-item - One entry in it.
 * @csspart notice - What was deleted, with Undo, or what went wrong.
 */
export class ConversationList extends EmbeddedElement {
  static override properties = { for: {}, storage: { attribute: false } };

  declare for?: string;
  /** Listed in place of what `persist` stores. The page then answers `conversation-change` with a store of its own. */
  declare storage?: ConversationStorage;

  #render?: () => unknown;
  readonly #refresh = (): void => this.requestUpdate();

  protected override willUpdate(): void {
    this.#render ??= view.need(this.#refresh)?.createView(this);
  }

  override render(): unknown {
    return this.#render?.() ?? (view.failed ? loadingProblems.failure('code-not-loaded').error : undefined);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-list': ConversationList;
  }
  interface GlobalEventHandlersEventMap {
    'conversation-change': CustomEvent<{ id: string }>;
  }
}
