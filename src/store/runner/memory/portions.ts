/** The messages that go into the summary, in portions that a model takes at once. */
import {
  asSeen,
  branchTo,
  cutShort,
  isVisible,
  sizeOfMessage,
  sizeOfText,
  type Message,
  type SeenMessage,
} from '../../../core/index.js';
import type { Conversation } from '../../conversation.js';

/** How far one turn catches up with a long thread that has no summary yet. What lies before that is left out. */
const MAX_MESSAGES = 2000;
const MAX_PORTIONS = 10;

export interface Portion {
  messages: SeenMessage[];
  /** The depth after its last message. */
  until: number;
}

/** The start of a text, within so many estimated tokens. */
export function clipped(text: string, tokens: number): string {
  return cutShort(text, (text.length * tokens) / sizeOfText(text).tokens);
}

/** The active branch from the depth `from` to `to`, of which `thread` holds the end. */
export async function readBetween(
  { ledger }: Conversation,
  thread: readonly Message[],
  from: number,
  to: number,
): Promise<Message[]> {
  const start = Math.max(from, to - MAX_MESSAGES);
  const { depth = 0, parentId = null } = thread[0] ?? {};
  const earlier = start < depth ? branchTo(await ledger.readMessages(start, depth), parentId, start) : [];
  return [...earlier, ...thread].filter(({ depth }) => depth >= start && depth < to);
}

/** People can read the summary, so it gets nothing of a private tool, even one that agents share. */
function forEveryone(message: Message, tokens: number): SeenMessage {
  const parts = message.parts?.filter((part) => part.type !== 'tool' || !part.private);
  const { files = [], calls = [], ...seen } = asSeen({ ...message, parts });
  const notes = [
    ...calls.map(({ name, outcome }) => `[Called the tool ${JSON.stringify(name)}${outcome ? `: ${outcome}` : ''}]`),
    ...files.map(({ name }) => `[Attached ${JSON.stringify(name)}]`),
  ];
  return { ...seen, backendId: undefined, text: clipped([seen.text, ...notes].join('\n'), tokens) };
}

export function portionsOf(messages: readonly Message[], until: number, tokens: number): Portion[] {
  const portions: Portion[] = [];
  let room = 0;
  for (const message of messages.filter((each) => isVisible(each)).toReversed()) {
    const seen = forEveryone(message, tokens);
    const size = sizeOfMessage(seen).tokens;
    if (size > room) {
      if (portions.length === MAX_PORTIONS) break;
      portions.unshift({ messages: [], until: portions.length > 0 ? message.depth + 1 : until });
      room = tokens;
    }
    portions[0]?.messages.unshift(seen);
    room -= size;
  }
  return portions;
}
