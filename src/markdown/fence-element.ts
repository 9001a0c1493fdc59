import type { Context } from './context.js';
import { patch, type Shape } from './patch.js';

/** The page's own element for a closed fence. `asCode` stands in while that is not defined, and if it throws. */
export function drawFenceElement(name: string, code: string, context: Context, asCode: () => Shape): Shape {
  const FenceElement = customElements.get(name);
  if (!FenceElement) {
    if (!context.awaitedElements.has(name)) void customElements.whenDefined(name).then(context.redraw);
    context.awaitedElements.add(name);
    return asCode();
  }
  const fill = (host: HTMLElement): void => {
    try {
      host.append(Object.assign(new FenceElement(), { code }));
    } catch (error) {
      console.error(`The element <${name}> failed.`, error);
      patch(host, [], [asCode()]);
    }
  };
  return { tag: 'div', children: [], attributes: { class: 'fence' }, content: { key: `${name} ${code}`, fill } };
}
