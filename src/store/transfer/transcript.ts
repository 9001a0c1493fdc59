import { findAgent, partsOf, type Head, type Message, type Part } from '../../core/index.js';

const FENCE = /^([ \t]*)(`{3,}(?=[^`]*$)|~{3,})\s*([\w+#.-]*)/;
/** A code span that every Markdown reader takes for one, or else a character that could start HTML, a link or code. */
const SPAN_OR_MARKUP = /(?<=^|\s)[(*_"']{0,3}`[^`|]+`(?!`)|([[`]|<(?=[^\s=])|~(?=~~)|\\(?=[!-/:-@[-`{-~]))/g;

/** A backslash would not do for "<": some readers take it into a web address that comes just before. */
const escape = (character: string): string => (character === '<' ? '&lt;' : `\\${character}`);

/** Emphasis, lists, tables and code still read as such. HTML, links and images become text. */
function defuse(line: string): string {
  return line.replace(SPAN_OR_MARKUP, (match, markup?: string) => (markup ? escape(markup) : match));
}

/** For names and titles, which are not Markdown. */
function plain(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_~<>[\]#&|]/g, escape);
}

function fenced(lines: readonly string[], language = ''): string[] {
  const longest = (lines.join('\n').match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return [[fence + language], lines, [fence]].flat();
}

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** Every code block is fenced anew, so that none is left open and no reader can disagree on where it ends. */
function prose(text: string): string[] {
  const lines = linesOf(text.trimEnd());
  const blocks: string[][] = [];
  for (let at = 0; at < lines.length; at++) {
    const [, indent = '', fence, language] = FENCE.exec(lines[at] ?? '') ?? [];
    if (!fence) {
      blocks.push([defuse(lines[at] ?? '')]);
      continue;
    }
    const start = ++at;
    const closes = (line = ''): boolean => line.trimStart().startsWith(fence) && /^\s*(`+|~+)\s*$/.test(line);
    while (at < lines.length && !closes(lines[at])) at++;
    const code = lines.slice(start, at).map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line));
    blocks.push(fenced(code, language));
  }
  return blocks.flat();
}

function describePart(part: Part): string[] {
  switch (part.type) {
    case 'text':
      return prose(part.text);
    case 'reasoning':
      return [`*Reasoning:* ${plain(part.text)}`];
    case 'data':
      return prose(part.text ?? '');
    case 'source':
      return [`*Source:* ${plain([part.title, part.url].filter(Boolean).join(', '))}`];
    case 'file':
      return [`*File:* ${plain(part.name)}`];
    case 'tool': {
      const { name, state, input, output, error } = part;
      return [
        `*Tool:* ${plain(name)} (${state})`,
        ...fenced(linesOf(JSON.stringify({ input, output, error }, null, 2)), 'json'),
      ];
    }
  }
}

/** Only the transcript's own lines stand outside a quote, so that no message can pass for another speaker's. */
function describeMessage(message: Message, head: Head): string {
  const { name, audience, status, error, cutOff, excluded } = message;
  const notes = [
    audience && `whisper with ${audience.map((id) => findAgent(head, id)?.name ?? id).join(', ')}`,
    status === 'error' ? `failed: ${error ?? 'no reason given'}` : status !== 'complete' && status,
    cutOff && 'cut off',
    excluded && 'hidden from the agents',
  ].filter(Boolean);
  const heading = `### ${plain(name)}${notes.length > 0 ? ` (${plain(notes.join('; '))})` : ''}`;
  const lines = partsOf(message).flatMap((part, index) => (index > 0 ? [''] : []).concat(describePart(part)));
  return [heading, lines.map((line) => (line ? `> ${line}` : '>')).join('\n')].filter(Boolean).join('\n\n');
}

/** The active branch, for people to read. */
export function writeTranscript(head: Head, branch: readonly Message[]): string {
  const names = head.agents.map(({ name, model }) => plain(model ? `${name} (${model})` : name));
  const blocks = [`# ${plain(head.title) || 'Conversation'}`];
  if (names.length > 0) blocks.push(`Agents: ${names.join(', ')}`);
  let round: number | undefined;
  for (const message of branch.filter(({ deleted }) => !deleted)) {
    if (message.round !== round && names.length > 1) blocks.push(`## Round ${message.round}`);
    round = message.round;
    blocks.push(describeMessage(message, head));
  }
  return `${blocks.join('\n\n')}\n`;
}
