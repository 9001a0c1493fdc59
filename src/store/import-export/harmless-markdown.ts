const FENCE = /^((?:[ \t>]|[-*+] |\d{1,9}[.)] )*)(`{3,}(?=[^`]*$)|~{3,})\s*([\w+#.-]*)/;
const LIST_ITEM = /^\s*(?:[-*+]|\d{1,9}[.)])\s/;
const INDENT = /^(?: {4}|\t)/;
const TABLE_RULE = /^(?=.*[|:])(?=.*-)[\s>|:-]+$/;

const FORMULA =
  /\$\$[^$`]+\$\$|\$[^\s$`](?:[^$`\n]*[^\s$`])?\$(?!\d)|\\\((?:\\[^()`]|[^\\`])+\\\)|\\\[(?:\\[^[\]`]|[^\\`])+\\\]/;
const CODE_SPAN = /(?<ticks>`+)(?!`)(?<code>.{1,2000}?)(?<!`)\k<ticks>(?!`)/;
/** What could start HTML, a link, a definition or code. */
const MARKUP = /\\?<(?=[^\s=])|\][(:]|`+|~(?=~~)/;
const PIECE = new RegExp(
  `(?<formula>${FORMULA.source})|${CODE_SPAN.source}|(?<markup>${MARKUP.source})|\\\\[^\\]]`,
  'g',
);

/** In a formula, a space does what a backslash does elsewhere, and TeX passes over it. `a<b$` can be no tag. */
const MARKUP_IN_FORMULA = /<(?=[a-z/!?])(?![a-z][a-z\d]*(?:[$\\^}),=<]|_\{))|\](?=[(:])|~(?=~~)/gi;

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** A backslash would not do for "<": some readers take it into a web address that comes just before. */
const escape = (character: string): string => (character === '<' ? '&lt;' : `\\${character}`);

/** For names and titles, which are not Markdown. */
export function plain(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_~<>[\]#&|]/g, escape);
}

export function fenced(lines: readonly string[], language = ''): string[] {
  const longest = (lines.join('\n').match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return [[fence + language], lines, [fence]].flat();
}

/**
 * The lines of a message as written, except that HTML, links and images become text.
 * Every code block is fenced anew, so that none is left open and no reader can disagree on where it ends.
 */
export function harmless(text: string): string[] {
  const lines = linesOf(text.trimEnd());
  const blocks: string[][] = [];
  let inList = false;
  for (let at = 0; at < lines.length;) {
    const start = at;
    const line = lines[at++] ?? '';
    const skipWhile = (goesOn: (line: string) => boolean): void => {
      while (at < lines.length && goesOn(lines[at] ?? '')) at++;
    };
    const [, prefix = '', fence, language] = FENCE.exec(line) ?? [];
    if (fence) {
      const margin = prefix.replace(/[^\s>]/g, ' ');
      const inside = (line: string): string =>
        line.startsWith(margin) ? line.slice(margin.length) : line === margin.trimEnd() ? '' : line;
      skipWhile((line) => !(inside(line).trimStart().startsWith(fence) && /^\s*(`+|~+)\s*$/.test(inside(line))));
      if (margin !== prefix) blocks.push([prefix.trimEnd()]);
      blocks.push(fenced(lines.slice(start + 1, at++).map(inside), language));
    } else if (!line.trim()) blocks.push([line]);
    else if (INDENT.test(line) && !inList) {
      skipWhile((line) => INDENT.test(line) || (!line && INDENT.test(lines[at + 1] ?? '')));
      blocks.push(fenced(lines.slice(start, at).map((line) => line.replace(INDENT, ''))));
    } else {
      skipWhile((line) => !!line.trim() && !FENCE.test(line));
      const paragraph = lines.slice(start, at);
      inList = paragraph.some((line) => LIST_ITEM.test(line)) || (inList && /^\s/.test(line));
      blocks.push(defuse(paragraph));
    }
  }
  return blocks.flat();
}

function defuse(lines: string[]): string[] {
  const text = lines.join('\n');
  const isTable = lines.some((line) => TABLE_RULE.test(line));
  // Some readers let emphasis end inside a span that holds a backtick or ends in a backslash.
  const mayLeak = /[*_~]/.test(text) && /<|\][(:]/.test(text);
  let defused = '';
  let end = 0;
  for (const { 0: found, index, groups: { formula, code, markup } = {} } of text.matchAll(PIECE)) {
    defused += text.slice(end, index);
    end = index + found.length;
    if (formula) defused += formula.replace(MARKUP_IN_FORMULA, '$& ');
    else if (markup) defused += asText(markup);
    else if (!code) defused += found;
    else if (followsAddress(text, index) || (mayLeak && /`|\\$/.test(code)))
      defused += found.replace(/[\\`<\]~]/g, escape);
    else defused += isTable ? found.replace(/(?<!\\)((?:\\\\)*)\|/g, '$1\\|') : found;
  }
  return (defused + text.slice(end)).split('\n');
}

function asText(markup: string): string {
  if (markup.endsWith('<')) return escape('<');
  return markup === '](' ? '] (' : markup.replace(/[`~:]/g, escape);
}

/** Some readers take a backtick into the web address before it. A very long word may be one. */
function followsAddress(text: string, index: number): boolean {
  const word =
    text
      .slice(Math.max(0, index - 200), index)
      .split(/[ \t\n]/)
      .at(-1) ?? '';
  return word.length === 200 || /:\/\/|www\./i.test(word);
}
