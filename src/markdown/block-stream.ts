import type { OnDefinition } from './block-tokenizer.js';
import { joinRaw, parseBlocks, type Block } from './blocks.js';
import { unshield } from './shield.js';

/** How much the source grows between two attempts to shorten it. */
const FOLD_EVERY = 400;

/** A last line that could still turn into something else: bare markers, a fence, or a link's definition. */
const UNDECIDED_LINE =
  /^(?:[\s>#*+=_~|:$\\-]|\d{1,3}(?:[.)]|$))*(?:\[[ xX]?\]? ?|`{1,2}|(?:```|~~~)[^`]*|\[\^[^\]\s]*\]?|\[[^\]^][^\]]*\]:.*)?$/;

/** The finished children of one block, whose source has been dropped. */
interface Fold {
  finished: Block[];
  /** How many of them are still in the source, because they open the block. */
  kept: number;
  loose?: boolean;
  /** The folds inside the children that follow. */
  inner: (Fold | undefined)[];
}

const emptyFold = (): Fold => ({ finished: [], kept: 0, inner: [] });
const isBlank = (block?: Block): boolean => block?.token?.type === 'space';
const countLines = (text: string): number => text.split('\n').length - 1;

/**
 * Parses a growing text at a cost that does not grow with it.
 *
 * Once children of a block are finished, at any depth, they are folded away: their lines leave the source, and their
 * parsed form is put back after each parse. So marked sees only the start and the end of a long list, table or fence.
 */
export class BlockStream {
  readonly #onDefinition: OnDefinition;
  readonly #fold = emptyFold();
  #source = '';
  #foldAt = FOLD_EVERY;

  constructor(onDefinition: OnDefinition) {
    this.#onDefinition = onDefinition;
  }

  /** Adds text, and returns the blocks of everything so far. */
  append(text: string): Block {
    const source = this.#source + text;
    const decided = source.slice(0, decidedLength(source));
    const root = parseBlocks(decided, true, this.#onDefinition);
    const whole = unfold(root, this.#fold);
    this.#source = source;
    if (source.length > this.#foldAt) {
      this.#source = unshield(foldFinished(root, this.#fold)) + source.slice(decided.length);
      this.#foldAt = this.#source.length + FOLD_EVERY;
    }
    return whole;
  }
}

function decidedLength(source: string): number {
  const lineStart = source.lastIndexOf('\n') + 1;
  const line = source.slice(lineStart);
  // A definition's address may stand on the line after its label.
  const isAddress = /\]: *\n$/.test(source.slice(Math.max(0, lineStart - 9), lineStart));
  if (isAddress) return source.lastIndexOf('\n', lineStart - 2) + 1;
  return line.length < FOLD_EVERY * 5 && UNDECIDED_LINE.test(line) ? lineStart : source.length;
}

function unfold(block: Block, fold?: Fold): Block {
  if (!fold) return block;
  const rest = block.children.slice(fold.kept).map((child, index) => unfold(child, fold.inner[index]));
  return { ...block, loose: block.loose || fold.loose, children: fold.finished.concat(rest) };
}

/** Walks down the last children, moving what is finished into `rootFold`. Returns the source that is left. */
function foldFinished(root: Block, rootFold: Fold): string {
  let fold = rootFold;
  let line = 0;
  for (let depth = 0, block: Block | undefined = root; block?.children.length; depth++) {
    const { token } = block;
    // The blank line that makes a list loose may be folded away, here or further down.
    fold.loose ||= block.loose;
    if (token?.type === 'code' && !token.codeBlockStyle) line++;

    // The first child holds the block's opening markers, and the blank line after it keeps it apart from the rest.
    const kept = depth && (fold.kept || (isBlank(block.children[1]) ? 2 : 1));
    // The last child can still join the one before it, so two stay open.
    let open = block.children.length;
    for (let staying = 2; staying; open--) if (!isBlank(block.children[open - 1])) staying--;

    if (open > kept) {
      const source = root.raw;
      const shorter = parseBlocks(
        unshield(
          source.slice(0, offsetOf(source, line, block, kept)) + source.slice(offsetOf(source, line, block, open)),
        ),
        true,
      );
      const after = lastAt(shorter, depth);
      // Dropping lines can change what their neighbours mean. Then they stay.
      if (after && outline(after.children.slice(kept)) === outline(block.children.slice(open))) {
        const { children } = unfold(block, fold);
        const finished = children.slice(0, open - block.children.length);
        Object.assign(fold, { finished, kept, inner: fold.inner.slice(open - fold.kept) });
        root = shorter;
        block = after;
      }
    }

    line += countLines(joinRaw(block.children.slice(0, -1)));
    fold = fold.inner[block.children.length - 1 - fold.kept] ??= emptyFold();
    block = block.children.at(-1);
  }
  return root.raw;
}

const outline = (blocks: Block[]): string => blocks.map(({ raw, token }) => token?.type + raw).join('\0');

function lastAt(block: Block | undefined, depth: number): Block | undefined {
  return depth ? lastAt(block?.children.at(-1), depth - 1) : block;
}

/** Where child `index` starts in `source`, for a block whose first child is on `line`. */
function offsetOf(source: string, line: number, { children }: Block, index: number): number {
  const before = joinRaw(children.slice(0, index));
  const lines = source.split('\n', line + countLines(before) + 1);
  // Enclosing blocks take their markers off the start of a line, so a place within one is measured from its end.
  const [rest = ''] = /[^\n]$/.test(before.slice(-1)) ? joinRaw(children.slice(index)).split('\n', 1) : lines.slice(-1);
  return lines.join('\n').length - rest.length;
}
