import type { Query } from '../../../elements/text-search/index.js';

const HIGHLIGHT = 'roundtable-match';
/** What a message's body holds besides its words. */
const NOT_WORDS = 'button, annotation, figcaption';

export function clearHighlight(): void {
  CSS.highlights.delete(HIGHLIGHT);
}

/** Marks one of the matches in a row, and returns what to bring into view. */
export function highlightMatch(row: HTMLElement, query: Query, index: number): Element | Range {
  const nodes = [...row.querySelectorAll('[part~=body]')].flatMap(textNodesIn);
  const places = query.placesIn(nodes.map(({ data }) => data).join(''));
  const place = places[index] ?? places.at(-1);
  if (!place) return row;
  const range = rangeOver(nodes, ...place);
  CSS.highlights.set(HIGHLIGHT, new Highlight(range));
  scrollSideways(range, row);
  return range;
}

function textNodesIn(body: Element): Text[] {
  const nodes: Text[] = [];
  const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes.filter((node) => !node.parentElement?.closest(NOT_WORDS));
}

function rangeOver(nodes: readonly Text[], start: number, end: number): Range {
  const range = new Range();
  let before = 0;
  for (const node of nodes) {
    if (start >= before && start < before + node.length) range.setStart(node, start - before);
    if (end > before && end <= before + node.length) range.setEnd(node, end - before);
    before += node.length;
  }
  return range;
}

/** Code and tables scroll inside their message. */
function scrollSideways(range: Range, row: HTMLElement): void {
  for (let box = range.startContainer.parentElement; box && box !== row; box = box.parentElement) {
    const [match, visible] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
    if (match.left < visible.left || match.right > visible.right)
      box.scrollLeft += match.left - visible.left - Math.max(0, visible.width - match.width) / 2;
  }
}
