const CLOSING = /<\/think(ing)?>/;
const LONGEST_TAG = '</thinking>'.length;
/** Each tag is judged by all the text before it, so a reply that is full of them is not searched for ever. */
const MAX_TAGS = 20;

function isInCode(before: string): boolean {
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const fences = before.match(/```+|~~~+/g) ?? [];
  const ticks = line.match(/(?<!`)`{1,2}(?!`)/g) ?? [];
  return fences.length % 2 === 1 || ticks.length % 2 === 1 || /^( {4}|\t)/.test(line);
}

/** Whether the tag is a word of a sentence: quoted, or with the sentence going on around it. */
function isMentioned(before: string, after: string): boolean {
  const end = before.slice(-40);
  if (/^[.,;:!?)\]"'”’»」。，、]/.test(after) && !/[.!?。！？\n]$/.test(end)) return true;
  if (/([([“‘«「\\]|(^|\s)["'*_]+)$/.test(end)) return true;
  if (/:\s*$/.test(end) && (!after.trim() || / $/.test(end))) return true;
  if (/(^|\s)$/.test(end) && /^ +\p{Ll}/u.test(after)) return true;
  // Scripts without spaces give no other sign.
  if (/\p{Lo}$/u.test(end) && /^\p{Lo}/u.test(after)) return true;
  return /[\p{L}\d,] +$/u.test(end) && !/^( *\p{Lu}|\p{L})/u.test(after);
}

/** Finds where the reasoning ends in the reply of a model whose chat template has already written the opening tag. */
export class LoneClosingTag {
  #before = '';
  /** A tag that waits for the next word, and the white space since. */
  #tag = '';
  #after = '';
  /** The last characters, if a tag could begin in them. Searching all the text for each piece would be quadratic. */
  #tail = '';
  #tags = 0;

  /** Takes more text, or nothing at the end. Gives all the text so far, in two, once it has found the tag. */
  read(text?: string): { reasoning: string; answer: string } | undefined {
    let rest = text ?? '';
    while (this.#tags < MAX_TAGS) {
      if (!this.#tag) rest = this.#readToTag(rest);
      if (!this.#tag) return;
      this.#after += rest;
      if (text !== undefined && !/\S/.test(rest)) return;

      const [before, after] = [this.#before, this.#after];
      const isOpened = /(?<![`"'])<think(ing)?>/.test(before);
      if (!isOpened && !isInCode(before) && !isMentioned(before, after)) return { reasoning: before, answer: after };
      this.#tags += 1;
      this.#before += this.#tag;
      this.#tag = this.#after = '';
      rest = after;
    }
  }

  /** Returns what follows the next tag. */
  #readToTag(text: string): string {
    const recent = this.#tail + text;
    const hasBracket = recent.includes('<');
    const found = hasBracket && CLOSING.exec(recent);
    this.#tail = hasBracket && !found ? recent.slice(-LONGEST_TAG) : '';
    this.#before += text;
    if (!found) return '';
    this.#before = this.#before.slice(0, found.index - recent.length);
    this.#tag = found[0];
    return recent.slice(found.index + found[0].length);
  }
}
