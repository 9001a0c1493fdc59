import { ChatMarkdown } from '../../../elements/index.js';
import type { Panel } from '../../../setup/index.js';
import { words } from './words.js';

/** After each of these comes a pause. */
const ENDS_LINE = 'p, li, h1, h2, h3, h4, h5, h6, tr, br';
/** What a formula may hold and still be read from left to right. */
const FLAT_MATH = 'math, mrow, mi, mn, mo, mtext, mspace';
const HTML_TAG = /<\/?[a-z][^<>]*>/gi;

/** Markdown as the sentences that a person would read out. Some voices give up on a long text. */
export async function spokenSentences(text: string, panel: Panel): Promise<string[]> {
  const view = Object.assign(new ChatMarkdown(), { text, hidden: true });
  panel.root.append(view);
  await view.updateComplete;
  const body = view.renderRoot.querySelector('[part=body]');
  const spoken = body ? wordsIn(body, panel) : '';
  view.remove();
  return [...new Intl.Segmenter(panel.t.locale, { granularity: 'sentence' }).segment(spoken)]
    .map(({ segment }) => segment.trim())
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
}

function wordsIn(node: Node, panel: Panel): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data.replace(HTML_TAG, ' ') : '';
  const text = node.textContent;
  if (node.matches('figure, .fence')) return `\n${panel.t(words.code)}\n`;
  if (node.matches('button, sup')) return '';
  if (node.matches('.math')) {
    const isFlat = !/[\\^_{]/.test(text) && !node.querySelector(`:not(${FLAT_MATH})`);
    return isFlat ? text : ` ${panel.t(words.formula)} `;
  }
  if (node.matches('code')) return text;
  if (node instanceof HTMLImageElement) return node.alt;
  if (node instanceof HTMLAnchorElement && /^(?:https?:\/\/|www\.)/i.test(text)) return node.hostname;

  const inner = [...node.childNodes].map((child) => wordsIn(child, panel)).join('');
  if (node.matches(':is(th, td):not(:last-child)')) return `${inner}, `;
  return node.matches(ENDS_LINE) ? `\n${inner}\n` : inner;
}
