import type { Translate } from '../../../language/index.js';
import { strings } from '../strings.js';

/** Laying out more than this would stall the page. The store keeps all of it. */
const MAX_SHOWN = 20_000;

/** The start of a long text, and how much is left out. */
export function excerpt(text: string, t: Translate, length = MAX_SHOWN): string {
  return text.length > length ? `${text.slice(0, length)}\n${t(strings.shortened, text.length - length)}` : text;
}
