import { noChange, nothing, render } from 'lit';
import { directive, Directive } from 'lit/directive.js';
import { repeat } from 'lit/directives/repeat.js';
import type { DataPart, Message } from '../../../core/index.js';
import { $extensions, containedIn, reportFault, type Content, type Extension, type Panel, type Places } from '../../../setup/index.js';
import { keptElement } from './kept-element.js';
import { addStyles } from './styles.js';

/** Renders in a pass of its own, so that a template or an element that throws takes nothing else down. */
class Apart extends Directive {
  readonly #nodes = document.createDocumentFragment();
  readonly #options = { renderBefore: this.#nodes.appendChild(document.createComment('')) };
  #isPlaced = false;

  render(extension: Extension, content: Content): unknown {
    try {
      render(content, this.#nodes, this.#options);
    } catch (error) {
      reportFault(extension, error);
      render(nothing, this.#nodes, this.#options);
    }
    if (this.#isPlaced) return noChange;
    this.#isPlaced = true;
    return this.#nodes;
  }
}

const apart = directive(Apart);

function renderAll(panel: Panel, contentOf: (extension: Extension) => Content): Content {
  const shown = $extensions
    .get()
    .map((extension) => ({ extension, content: containedIn(extension, () => contentOf(extension)) }))
    .filter(({ content }) => content && content !== nothing);
  if (!shown.length) return nothing;
  for (const { extension } of shown) addStyles(extension, panel);
  return repeat(
    shown,
    ({ extension }) => extension,
    ({ extension, content }) => apart(extension, content),
  );
}

/** What the extensions show in a place, in their order. */
export function renderPlace<Place extends keyof Places>(panel: Panel, place: Place, subject: Places[Place]): Content {
  return renderAll(panel, ({ views }) => {
    const view = views?.[place];
    return typeof view === 'function' ? view(panel, subject) : view && keptElement(view.element, { panel, ...subject });
  });
}

/** A part of a kind that no extension knows is not shown. */
export function renderDataPart(panel: Panel, { name, data }: DataPart, message: Message): Content {
  const owner = $extensions.get().findLast(({ parts = {} }) => Object.hasOwn(parts, name));
  const tag = owner?.parts?.[name]?.element;
  return renderAll(panel, (extension) => extension === owner && tag && keptElement(tag, { message, data }));
}
