import {
  findAgent,
  isSamePhase,
  partsOf,
  ratingOf,
  repliesInPhaseOf,
  sideOf,
  type Head,
  type Message,
  type Part,
} from '../../core/index.js';
import { fenced, harmless, linesOf, plain } from './harmless-markdown.js';

function describePart(part: Part, parts: readonly Part[]): string[] {
  switch (part.type) {
    case 'text':
      return harmless(part.text);
    case 'reasoning':
      return [`*Reasoning:* ${plain(part.text)}`];
    case 'data':
      return part.text ? harmless(part.text) : [];
    case 'source': {
      const number = parts.filter(({ type }) => type === 'source').indexOf(part) + 1;
      return [`*Source ${number}:* ${plain([part.title, part.url].filter(Boolean).join(', '))}`];
    }
    case 'file':
      return [`*File:* ${plain(part.name)}`];
    case 'tool': {
      const { name, state, input, output, error, transfer } = part;
      if (transfer) return [`*Transferred to ${plain(transfer.name)}*`];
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
  const { rating, comment } = ratingOf(message);
  const notes = [
    sideOf(message),
    audience && `whisper with ${audience.map((id) => findAgent(head, id)?.name ?? id).join(', ')}`,
    status === 'error' ? `failed: ${error ?? 'no reason given'}` : status !== 'complete' && status,
    cutOff && 'cut off',
    excluded && 'hidden from the agents',
    rating && `rated ${rating}${comment ? `: ${comment}` : ''}`,
  ].filter(Boolean);
  const heading = `### ${plain(name)}${notes.length > 0 ? ` (${plain(notes.join('; '))})` : ''}`;
  const paragraphs = partsOf(message)
    .map((part, _, parts) => describePart(part, parts))
    .filter((paragraph) => paragraph.length > 0);
  const lines = paragraphs.flatMap((paragraph, index) => (index > 0 ? ['', ...paragraph] : paragraph));
  return [heading, lines.map((line) => (line ? `> ${line}` : '>')).join('\n')].filter(Boolean).join('\n\n');
}

function headingOf(message: Message, previous: Message | undefined, thread: readonly Message[]): string | undefined {
  const heading = isSamePhase(message, previous) ? undefined : message.phase?.heading;
  return heading?.replace('{count}', () => `${repliesInPhaseOf(message, thread).length}`);
}

/** The active branch, for people to read. */
export function writeTranscript(head: Head, branch: readonly Message[]): string {
  const names = head.agents.map(({ name, model }) => plain(model ? `${name} (${model})` : name));
  const blocks = [`# ${plain(head.title) || 'Conversation'}`];
  if (names.length > 0) blocks.push(`Agents: ${names.join(', ')}`);
  let round: number | undefined;
  let previous: Message | undefined;
  const shown = branch.filter(({ deleted }) => !deleted);
  for (const message of shown) {
    if (message.round !== round && names.length > 1) blocks.push(`## Round ${message.round}`);
    round = message.round;
    const heading = headingOf(message, previous, shown);
    if (heading) blocks.push(`## ${plain(heading)}`);
    previous = message;
    blocks.push(describeMessage(message, head));
  }
  return `${blocks.join('\n\n')}\n`;
}
