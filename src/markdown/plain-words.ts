import type { Block } from './blocks.js';
import { PIECE_LENGTH } from './limits.js';
import type { Mounted } from './patch.js';

/** A space inside a line and what follows, if that can neither be markup nor change the markup before it. */
const WORDS = /^\S (?:[^\s!-/:-@[-`{-~]| |[,.](?!\S))*$/;

/** More words may change what counts as a formula, and a row of cells is not shown yet. */
const UNSETTLED = /[$\\|]/;

/**
 * At a model's usual pace, most updates only add a few words to a paragraph. Those are added to its block and to its
 * last text node without parsing. Returns whether `added`, which follows `before`, was such a case.
 */
export function appendWords(root: Block, mounted: Mounted[], before: string, added: string): boolean {
  const paragraph = root.children.at(-1);
  if (paragraph?.token?.type !== 'paragraph') return false;
  const { raw, children } = paragraph;
  const space = raw.lastIndexOf(' ', raw.length - 2);
  if (space < 1 || !WORDS.test(raw.slice(space - 1) + added) || raw.length + added.length > PIECE_LENGTH) return false;
  if (UNSETTLED.test(raw) || !before.endsWith(raw)) return false;

  const end = lastText(mounted);
  if (!children[0] || typeof end?.shape !== 'string' || !end.shape.endsWith(raw.slice(space))) return false;
  paragraph.raw += added;
  children[0].raw += added;
  end.shape += added;
  (end.node as Text).appendData(added);
  return true;
}

/** The last node in the last paragraph, which may stand in a group. */
function lastText(mounted: Mounted[]): Mounted | undefined {
  const last = mounted.at(-1);
  return last && ['DIV', 'P'].includes(last.node.nodeName) ? lastText(last.children) : last;
}
