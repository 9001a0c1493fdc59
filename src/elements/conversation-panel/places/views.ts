import type { DataPart, Message } from '../../../core/index.js';
import { $extensions, type Content, type Panel, type Places } from '../../../setup/index.js';
import { renderAll } from '../../shared/extension-views.js';
import { keptElement } from './kept-element.js';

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
