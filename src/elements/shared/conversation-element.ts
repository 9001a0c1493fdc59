import type { PropertyDeclarations } from 'lit';
import type { Strings, Translate } from '../../language/index.js';
import type { ConversationStore } from '../../store/index.js';
import { ConversationController } from './conversation-controller.js';
import { EmbeddedElement } from './embedded-element.js';
import { keepTypingInside } from './keep-typing-inside.js';
import { LanguageController } from './language-controller.js';

/** An element that shows a conversation: the one in its `store` property, or else the one that it finds. */
export class ConversationElement extends EmbeddedElement {
  static override properties: PropertyDeclarations = {
    conversation: {},
    strings: { attribute: false },
    store: { attribute: false, noAccessor: true },
  };

  declare conversation?: string | null;
  /** Replacements for the English texts. By default those of the `<agent-roundtable>` around it. */
  declare strings?: Strings;

  protected readonly controller: ConversationController = new ConversationController(this);
  readonly #language = new LanguageController(this);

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

  protected get t(): Translate {
    return this.#language.t as Translate;
  }

  protected override shouldUpdate(): boolean {
    return !!this.#language.choose(this.strings ?? this.controller.provided?.strings());
  }
}
