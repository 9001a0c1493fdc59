const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}|~{3,})(.*)/s;
/** More than any name and the white space before it. */
const MAX_HELD = 200;
const QUOTE_LIST_OR_TABLE = /^\s*(?:>|[-*+]\s|\d+[.)]\s|\||:?-+:?\s*\|)/;

/**
 * Keeps an agent to its own voice while its reply streams. It drops a leading "Name:" of the agent's own, and sets aside
 * everything from a line that begins as another participant's. The start of a line is held back until that is decided.
 */
export class SpeakerGuard {
  /** What was set aside, from the start of the offending line. */
  aside: string | undefined;

  readonly #ownLabels: readonly string[];
  readonly #otherLabels: readonly string[];
  #stage: 'label' | 'after-label' | 'line-start' | 'in-line' = 'label';
  #held = '';
  #line = '';
  #fence = '';
  #inBlock = false;
  #inQuotes = false;

  constructor(ownName: string, others: readonly { name: string }[]) {
    const name = ownName.toLowerCase();
    this.#ownLabels = [`${name}:`, `${name}：`, `**${name}:**`, `**${name}**:`];
    this.#otherLabels = others
      .filter((other) => other.name && other.name !== ownName)
      .map((other) => `${other.name}: `);
  }

  /** Returns the text that may be shown now. */
  push(text: string): string {
    let shown = '';
    for (const piece of text.includes('\n') ? text.split(/(?<=\n)/) : [text]) {
      if (this.aside !== undefined) {
        this.aside += piece;
        continue;
      }
      const passed = this.#stage === 'in-line' ? piece : this.#judge(this.#held + piece);
      shown += passed;
      this.#line += passed;
      if (passed.endsWith('\n')) this.#endLine();
    }
    return shown;
  }

  /** Returns what is still held back. */
  flush(): string {
    const held = this.#held;
    this.#held = '';
    if (held) this.#stage = 'in-line';
    return held;
  }

  #judge(start: string): string {
    this.#held = '';
    if (this.#stage === 'line-start') {
      if (this.#otherLabels.some((label) => start.startsWith(label))) {
        this.aside = start;
        return '';
      }
      return this.#release(
        start,
        this.#otherLabels.some((label) => label.startsWith(start)),
      );
    }
    const trimmed = start.trimStart();
    if (this.#stage === 'after-label') return this.#release(trimmed, !trimmed);

    const folded = trimmed.toLowerCase();
    const own = this.#ownLabels.find((label) => folded.startsWith(label));
    if (!own)
      return this.#release(
        start,
        this.#ownLabels.some((label) => label.startsWith(folded)),
      );
    this.#stage = 'after-label';
    return this.#judge(trimmed.slice(own.length));
  }

  #release(start: string, isUndecided: boolean): string {
    const holds = isUndecided && start.length < MAX_HELD;
    if (holds) this.#held = start;
    else this.#stage = 'in-line';
    return holds ? '' : start;
  }

  #endLine(): void {
    const line = this.#line;
    this.#line = '';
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
    this.#stage = this.#fence || this.#inBlock || this.#inQuotes ? 'in-line' : 'line-start';
  }
}
