import type { PanelContext } from '../../panel-context.js';

export function composerOf({ root }: PanelContext): HTMLTextAreaElement {
  return root.querySelector('[part=composer]') as HTMLTextAreaElement;
}
