import { html, nothing } from 'lit';
import { resultIn, type DataPart, type Message } from '../../../core/index.js';
import { $extensions, containedIn, type Content, type Panel, type Places } from '../../../setup/index.js';
import { renderAll } from '../../shared/extension-views.js';
import { extensionsIn } from '../../shared/extensions-in.js';
import { keptElement } from './kept-element.js';

/** What the extensions show in a place, in their order. */
export function renderPlace<Place extends keyof Places>(panel: Panel, place: Place, subject: Places[Place]): Content {
  return renderAll(panel, ({ views }) => {
    const view = views?.[place];
    return typeof view === 'function' ? view(panel, subject) : view && keptElement(view.element, { panel, ...subject });
  });
}

/** A part of a kind that no extension knows is not shown, unless it is a mode's result: that is shown as its text. */
export function renderDataPart(panel: Panel, part: DataPart, message: Message): Content {
  const { name, data, text } = part;
  const owner = $extensions.get().findLast(({ parts = {} }) => Object.hasOwn(parts, name));
  const tag = owner?.parts?.[name]?.element;
  if (tag) return renderAll(panel, (extension) => extension === owner && keptElement(tag, { message, data }));
  const shown = panel.show('data', { part, message });
  return shown === nothing && resultIn(message)
    ? html`<div class="plain" dir="auto" .textContent=${text}></div>`
    : shown;
}

export function isHidden(panel: Panel, message: Message): boolean {
  return extensionsIn(panel).some((extension) => containedIn(extension, () => extension.hides?.(panel, message)));
}
