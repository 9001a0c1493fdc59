import { LitElement, type PropertyDeclarations } from 'lit';
import type { ConversationStore } from '../../store/types.js';
import { ConversationController } from './conversation-controller.js';
import { keepTypingInside } from './keep-typing-inside.js';

/** An element that shows a conversation: the one in its `store` property, or else the one that it finds. */
export class ConversationElement extends LitElement {
  static override properties: PropertyDeclarations = {
    conversation: {},
    store: { attribute: false, noAccessor: true },
  };

  declare conversation?: string | null;

  protected readonly controller: ConversationController = new ConversationController(this);

  constructor() {
    super();
    keepTypingInside(this);
  }

  /** The store in use. */
  get store(): ConversationStore {
    return this.controller.store;
  }

  set store(store: ConversationStore | undefined) {
    this.controller.store = store;
  }
}
