import type { Context } from './context.js';
import { isFromOrigins } from './image-origins/index.js';
import type { Shape } from './patch.js';
import { strings } from './strings.js';

const textOf = (shapes: Shape[]): string =>
  shapes.map((each) => (typeof each === 'string' ? each : textOf(each.children))).join('');

/** An image that may load, a button that offers one that may not, or the description of one that is not on the web. */
export function drawImage(
  label: Shape[],
  href: string | undefined,
  title: string | undefined,
  context: Context,
): Shape {
  const alt = textOf(label);
  if (!href?.startsWith('http')) return alt;
  const tabindex = context.clickedImages.has(href) ? '-1' : undefined;
  if (context.clickedImages.has(href) || isFromOrigins(new URL(href), context.imageOrigins?.() ?? '')) {
    return { tag: 'img', children: [], attributes: { referrerpolicy: 'no-referrer', tabindex, alt, title, src: href } };
  }
  const offer = context.t(strings.loadImage, alt, new URL(href).host);
  return { tag: 'button', children: [offer], attributes: { type: 'button', title: href, 'data-image': href } };
}

/** Loads the image that `button` offers. The image takes over the focus, since the button goes. */
export function showImage(button: HTMLElement, context: Context): void {
  const href = button.dataset.image as string;
  const container = button.closest('.markdown');
  context.clickedImages.add(href);
  context.redraw();
  container?.querySelector<HTMLElement>(`img[src="${CSS.escape(href)}"]`)?.focus({ preventScroll: true });
}
