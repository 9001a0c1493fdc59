import { noChange, nothing, render } from 'lit';
import { directive, Directive } from 'lit/directive.js';
import { repeat } from 'lit/directives/repeat.js';
import { containedIn, reportFault, type Content, type Extension, type Surface } from '../../setup/index.js';
import { addStyles } from './extension-styles.js';
import { extensionsIn } from './extensions-in.js';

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

/** What each extension has to show, in their order. */
export function renderAll(shell: Surface, contentOf: (extension: Extension) => Content): Content {
  const shown = extensionsIn(shell)
    .map((extension) => ({ extension, content: containedIn(extension, () => contentOf(extension)) }))
    .filter(({ content }) => content && content !== nothing);
  if (!shown.length) return nothing;
  for (const { extension } of shown) addStyles(extension, shell);
  return repeat(
    shown,
    ({ extension }) => extension,
    ({ extension, content }) => apart(extension, content),
  );
}
