import type { Agent, FilePart, Message } from '../../core/types.js';
import { asSeen, type HistoryRequest } from '../../core/view.js';
import type { Conversation } from '../conversation.js';
import { loadEarlier, readMessages } from '../records.js';

const IMAGE_TOKENS = 1000;

/** Errs on the high side: about four Latin letters make a token, but so does a single CJK character. */
function estimateTokens(message: Message): number {
  const { name, text, files = [] } = asSeen(message);
  const ofText = (text: string): number => text.length / 4 + text.replace(/[ -~\s]+/g, '').length * 0.75;
  const ofFile = ({ content }: FilePart): number => (content === undefined ? IMAGE_TOKENS : ofText(content));
  return files.reduce((sum, file) => sum + ofFile(file), 4 + ofText(name + text));
}

/**
 * Loads what the history budget can use, and gives the opening question if that lies further back.
 * If the storage fails, the conversation goes on with what is loaded.
 */
export async function prepare(
  conversation: Conversation,
  { historyTokens }: Agent,
  message: Message,
  maxMessages: number,
): Promise<Partial<HistoryRequest>> {
  const { ledger } = conversation;
  const budget = historyTokens ? { shareOf: (each: Message) => estimateTokens(each) / historyTokens } : {};
  const firstLoaded = (): number => conversation.head.length - conversation.state.thread.length;
  if (conversation.$save.get() === 'unsaved' || firstLoaded() === 0) return budget;

  const missing = maxMessages - (message.depth - firstLoaded());
  if (missing > 0) await loadEarlier(ledger, missing).catch(() => undefined);
  const { id, depth = Infinity } = conversation.head.opening ?? {};
  if (depth >= firstLoaded()) return budget;
  const records = await readMessages(ledger, depth, depth + 1).catch(() => []);
  return { ...budget, opening: records.find((record) => record.id === id) };
}
