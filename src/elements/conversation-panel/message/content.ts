import { nothing, render } from 'lit';
import type { Message, Part } from '../../../core/index.js';
import { markdown, richParts } from '../on-demand.js';
import type { PanelContext } from '../panel-context.js';
import { TextBody } from './text-body.js';

/** A message's parts in order: each text in a body, and each run of other parts drawn by a module loaded for them. */
export class Content {
  readonly element = document.createElement('div');
  readonly #panel: PanelContext;
  readonly #redraw: () => void;
  readonly #bodies: TextBody[] = [];

  /** `redraw` is called when a module that the message needs has arrived, or failed to. */
  constructor(panel: PanelContext, redraw: () => void) {
    this.#panel = panel;
    this.#redraw = redraw;
  }

  show(message: Message, parts: readonly Part[]): void {
    const pieces: unknown[] = [];
    let others: Part[] = [];
    let texts = 0;
    const addOthers = (growing: boolean): void => {
      const rich = others.length ? richParts.need(this.#redraw) : undefined;
      pieces.push(rich?.renderParts(others, { message, growing, panel: this.#panel }) ?? nothing);
      others = [];
    };
    const addText = (text: string, done: boolean): void => {
      const body = (this.#bodies[texts++] ??= new TextBody(this.#panel));
      if (message.role === 'user') body.showPlain(text);
      else {
        markdown.need(this.#redraw);
        body.showMarkdown(text, done);
      }
      pieces.push(body.element);
    };

    const streaming = message.status === 'streaming';
    for (const part of parts) {
      if (part.type !== 'text') others.push(part);
      else {
        addOthers(false);
        addText(part.text, !streaming || part !== parts.at(-1));
      }
    }
    addOthers(streaming);
    if (!texts) addText('', !streaming);
    if (
      message.aside ||
      message.audience ||
      message.excluded ||
      message.groupId ||
      message.summary ||
      message.versions
    ) {
      pieces.push(richParts.need(this.#redraw)?.renderUnusual(message, this.#panel));
    }
    render(pieces, this.element);
  }
}
