import { OnDemand } from '../../loading/index.js';

/** `DOMParser` is missing on the server, and closed under Trusted Types. */
export const htmlParser = new OnDemand(() => import('htmlparser2'));

const NOT_CONTENT = /^(?:script|style|template|noscript|svg|nav|title)$/;
const BLOCK = /^(?:p|div|h[1-6]|ul|ol|dl|table|pre|blockquote|section|article|header|footer|main|details|summary|hr)$/;
const LINE = /^(?:li|tr|dt|dd|br)$/;

/** The words of a page, with its headings, lists and rows marked as in Markdown. */
export async function htmlText(html: string): Promise<{ title: string; text: string }> {
  const { Parser } = await htmlParser.require();
  const pieces: string[] = [];
  /** For each open list, the number of its last item. One with bullets has `NaN`. */
  const lists: number[] = [];
  const hiding: string[] = [];
  let title = '';
  let cells = 0;

  /** A row and an item each stay on one line. */
  const breakAt = (name: string): string => {
    if (BLOCK.test(name)) return cells || lists.length ? ' ' : '\n\n';
    return LINE.test(name) ? (cells ? ' ' : '\n') : '';
  };

  function markOf(name: string): string {
    if (/^h[1-6]$/.test(name)) return `${'#'.repeat(Number(name[1]))} `;
    if (name !== 'li') return '';
    const number = (lists.pop() ?? NaN) + 1;
    lists.push(number);
    return number ? `${number}. ` : '- ';
  }

  new Parser({
    onopentag(name) {
      if (NOT_CONTENT.test(name)) hiding.push(name);
      if (hiding.length) return;
      pieces.push(breakAt(name), markOf(name));
      if (name === 'ol' || name === 'ul') lists.push(name === 'ol' ? 0 : NaN);
      if (name === 'td' || name === 'th') cells++;
    },
    ontext(text) {
      if (hiding[0] === 'title') title += text;
      else if (!hiding.length) pieces.push(text.replace(/[ \r\n]+/g, ' '));
    },
    onclosetag(name) {
      if (hiding.length) return void (NOT_CONTENT.test(name) && hiding.pop());
      if (name === 'ol' || name === 'ul') lists.pop();
      if (BLOCK.test(name)) pieces.push(breakAt(name));
      if (name !== 'td' && name !== 'th') return;
      cells--;
      pieces.push(' | ');
    },
  }).end(html);

  const lines = pieces.join('').split('\n');
  const text = lines.map((line) => line.replace(/ +/g, ' ').trim().replace(/ \|$/, '')).join('\n');
  return { title: title.trim(), text: text.replace(/\n{3,}/g, '\n\n').trim() };
}
