import { nothing, render } from 'lit';
import type { Message, Part } from '../../../core/index.js';
import { webAddress } from '../kit/web-address.js';
import { markdown } from '../on-demand.js';
import type { PanelContext } from '../panel-context.js';
import { renderDataPart } from '../places/views.js';
import { TextBody } from './text-body.js';

/** A message's parts in order: each text in a body, and the rest as the extensions show them. Its sources come last. */
export class Content {
  readonly element = document.createElement('div');
  readonly #panel: PanelContext;
  readonly #redraw: () => void;
  readonly #bodies: TextBody[] = [];
  #shown?: { parts: readonly Part[]; lastBody?: TextBody };

  /** `redraw` is called when the Markdown renderer has arrived, or failed to. */
  constructor(panel: PanelContext, redraw: () => void) {
    this.#panel = panel;
    this.#redraw = redraw;
    this.element.className = 'content';
  }

  /** Where only the last text has grown, as for most tokens, nothing else is looked at. */
  grow(message: Message, parts: readonly Part[]): void {
    const { parts: before = [], lastBody } = this.#shown ?? {};
    const last = parts.at(-1);
    const isSame = parts.length === before.length && parts.every((part, at) => part === last || part === before[at]);
    if (isSame && lastBody && last?.type === 'text') lastBody.showMarkdown(last.text, false);
    else this.show(message, parts);
  }

  show(message: Message, parts: readonly Part[]): void {
    const pieces: unknown[] = [];
    const sources = parts.filter((part) => part.type === 'source');
    const cited = sources.map(({ url, title }) => ({ url: webAddress(url)?.href, title }));
    let others: Part[] = [];
    let texts = 0;
    const addOthers = (growing: boolean): void => {
      pieces.push(others.length ? this.#renderOthers(others, parts, message, growing) : nothing);
      others = [];
    };
    const addText = (text: string, done: boolean): void => {
      const kept = this.#bodies[texts];
      const body = (this.#bodies[texts++] = kept && !kept.isOutdated ? kept : new TextBody(this.#panel));
      if (message.role === 'user') body.showPlain(text);
      else {
        markdown.need(this.#redraw);
        body.showMarkdown(text, done);
      }
      body.cite(cited);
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
    render([pieces, sources.length ? this.#panel.show('sources', { parts: sources, message }) : nothing], this.element);
    this.#shown = { parts, lastBody: parts.at(-1)?.type === 'text' ? this.#bodies[texts - 1] : undefined };
  }

  /** Of neighbouring parts, the files are shown together. */
  #renderOthers(parts: readonly Part[], all: readonly Part[], message: Message, growing: boolean): unknown[] {
    const panel = this.#panel;
    const steps = parts.map((part) => {
      if (part.type === 'data') {
        const known = { name: part.name, index: all.indexOf(part) };
        return panel.outlets.show('part', { data: part.data, message }, known) ?? renderDataPart(panel, part, message);
      }
      if (part.type === 'tool') {
        const known = { name: part.name, index: all.indexOf(part) };
        const result = part.state === 'done' ? panel.outlets.show('tool', { call: part, message }, known) : undefined;
        return [panel.show('tool', { part, message }), result ?? nothing];
      }
      if (part.type !== 'reasoning') return nothing;
      return panel.show('reasoning', { part, message, growing: growing && part === parts.at(-1) });
    });
    const files = parts.filter((part) => part.type === 'file');
    return [steps, files.length ? panel.show('files', { parts: files }) : nothing];
  }
}
