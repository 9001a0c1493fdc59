const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}|~{3,})(.*)/s;
/** More than any name and the white space before it, or two lines of a form. */
const MAX_HELD = 200;
const QUOTE_LIST_OR_TABLE = /^\s*(?:>|[-*+]\s|\d+[.)]\s|\||:?-+:?\s*\|)/;
const ENDS_IN_COLON = /[:：][*_]*\s*$/;
const HEADING_MARK = /^#{1,6}(?: +|$)/;

/** The start of a text folds to the start of its folded form, which `toLowerCase` alone breaks with a final sigma. */
const fold = (text: string): string => text.toLowerCase().replaceAll('ς', 'σ');

/** The name in a line of a form, such as "Host: example.com": a short one, before a value of a few words that is no sentence. */
function fieldIn(line: string): string | undefined {
  if (!/[:：]/.test(line)) return undefined;
  return /^[*_]{0,2}([\p{L}\p{N}][^:：\n]{0,29}?)[*_]{0,2}(?:: |：|:[*_]{1,2} )\s*(?:\S+ ){0,3}\S{1,60}(?<![.!?。！？])\s*$/u.exec(
    line,
  )?.[1];
}

/** The ways in which models put a speaker's name before a line. `gap` follows a Latin colon. */
function labelsOf(name: string, gap: string): string[] {
  const marked = ['**', '__', '*', '_'].flatMap((mark) => [
    `${mark}${name}:${mark}`,
    `${mark}${name}：${mark}`,
    `${mark}${name}${mark}:`,
    `${mark}${name}${mark}：`,
  ]);
  return [`${name}:${gap}`, `${name}：`, `[${name}]:${gap}`, ...marked];
}

/**
 * Keeps an agent to its own voice while its reply streams. It drops a leading "Name:" of the agent's own, and sets aside
 * everything from a line that begins as another participant's. The start of a line is held back until that is decided.
 */
export class SpeakerGuard {
  /** What was set aside, from the start of the offending line. */
  aside: string | undefined;

  readonly #ownLabels: readonly string[];
  readonly #otherNames: ReadonlySet<string>;
  /** `labelled`: what is held begins as another's line, but may turn out to be part of a form. */
  #stage: 'label' | 'after-label' | 'line-start' | 'labelled' | 'in-line' = 'label';
  #held = '';
  #line = '';
  #fence = '';
  #inBlock = false;
  #inQuotes = false;
  /** Whether the last line was a form's field, or announced something with a colon. */
  #inForm = false;

  constructor(ownName: string, others: readonly { name: string }[]) {
    const own = fold(ownName);
    this.#ownLabels = labelsOf(own, '');
    this.#otherNames = new Set(others.map(({ name }) => fold(name)).filter((name) => name && name !== own));
  }

  /** Returns the text that may be shown now. */
  push(text: string): string {
    let shown = '';
    for (let start = 0, end; start < text.length; start = end) {
      end = text.indexOf('\n', start) + 1 || text.length;
      const piece = text.slice(start, end);
      if (this.aside !== undefined) this.aside += piece;
      else shown += this.#pass(this.#stage === 'in-line' ? piece : this.#judge(this.#held + piece));
    }
    return shown;
  }

  /** Decides on what is still held back, and returns what of it may be shown. */
  flush(): string {
    const held = this.#held;
    this.#held = '';
    if (!held) return '';
    return this.#pass(this.#stage === 'labelled' ? this.#judgeLabelled(held, true) : this.#release(held, false));
  }

  #pass(text: string): string {
    this.#line += text;
    if (!text.endsWith('\n')) return text;
    for (const line of this.#line.split(/(?<=\n)/)) this.#endLine(line);
    this.#line = '';
    return text;
  }

  #judge(start: string): string {
    this.#held = '';
    if (this.#stage === 'labelled') return this.#judgeLabelled(start, false);
    if (this.#stage === 'line-start') {
      const label = this.#labelIn(start);
      return label === 'whole' ? this.#judgeLabelled(start, false) : this.#release(start, label === 'begun');
    }
    const trimmed = start.trimStart();
    if (this.#stage === 'after-label') return this.#release(trimmed, !trimmed);

    const folded = fold(trimmed);
    const own = this.#ownLabels.find((label) => folded.startsWith(label));
    if (!own) return this.#judgeOpening(start);
    this.#stage = 'after-label';
    return this.#judge(trimmed.slice(own.length));
  }

  /** A reply that opens with another's plain name speaks to them. With the name marked as in a script, it speaks for them. */
  #judgeOpening(start: string): string {
    const trimmed = start.trimStart();
    const marked = /^[*_[#]/.test(trimmed) ? this.#labelIn(trimmed) : undefined;
    if (marked === 'whole') return this.#judgeLabelled(trimmed, false);
    const mayBeOwn = this.#ownLabels.some((label) => label.startsWith(fold(trimmed)));
    return this.#release(start, mayBeOwn || marked === 'begun');
  }

  /** A participant's name is only a field's name where the line before or after shows that this is a form. */
  #judgeLabelled(held: string, isEnd: boolean): string {
    this.#stage = 'labelled';
    const [line = '', next = ''] = held.split(/(?<=\n)/);
    const isWhole = (text: string): boolean => isEnd || text.endsWith('\n');
    const isDecided = isWhole(line) && (this.#inForm || !fieldIn(line) || isWhole(next));
    if (!isDecided && held.length < MAX_HELD) return this.#release(held, true);

    const nextName = fieldIn(next);
    const isForm = this.#inForm || (nextName !== undefined && !this.#isParticipant(nextName));
    if (held.length < MAX_HELD && fieldIn(line) && isForm) return this.#release(held, false);
    this.aside = held;
    return '';
  }

  /** How much of another's label this start of a line has, in any letter case, and also as a heading. */
  #labelIn(line: string): 'whole' | 'begun' | undefined {
    const start = fold(line.replace(HEADING_MARK, ''));
    const bare = [start, start.replace(/^(?:[*_]{1,2}|\[)/, '')];
    const fits = (name: string): boolean => bare.some((text) => text.startsWith(name) || name.startsWith(text));
    const gap = HEADING_MARK.test(line) ? '' : ' ';
    const labels = [...this.#otherNames].filter(fits).flatMap((name) => labelsOf(name, gap));
    if (labels.some((label) => start.startsWith(label))) return 'whole';
    return labels.some((label) => label.startsWith(start)) ? 'begun' : undefined;
  }

  #isParticipant(name: string): boolean {
    return this.#otherNames.has(fold(name)) || this.#ownLabels.includes(`${fold(name)}:`);
  }

  #release(start: string, isUndecided: boolean): string {
    const holds = isUndecided && start.length < MAX_HELD;
    if (holds) this.#held = start;
    else this.#stage = 'in-line';
    return holds ? '' : start;
  }

  #endLine(line: string): void {
    const [, marker = '', info = ''] = FENCE.exec(line) ?? [];
    if (this.#fence) {
      if (marker.startsWith(this.#fence) && !info.trim()) this.#fence = '';
    } else if (marker && !info.includes('`')) this.#fence = marker;
    else if (!line.trim()) this.#inBlock = this.#inQuotes = false;
    else {
      this.#inBlock ||= QUOTE_LIST_OR_TABLE.test(line);
      // A quotation or a code span may run over several lines. An inch mark opens neither.
      for (const [mark] of line.matchAll(/\d?"|[`“”„«»「」]/g)) this.#inQuotes = !this.#inQuotes && !mark[1];
    }
    const end = line.slice(-MAX_HELD);
    if (line.trim()) this.#inForm = ENDS_IN_COLON.test(end) || (end === line && !!fieldIn(line));
    this.#stage = this.#fence || this.#inBlock || this.#inQuotes ? 'in-line' : 'line-start';
  }
}
