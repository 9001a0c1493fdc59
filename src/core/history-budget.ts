import type { FilePart, Message } from './types.js';
import { asSeen, historyOf, isVisible, type History } from './view.js';

const IMAGE_TOKENS = 1000;

export interface HistoryRequest {
  /** The messages before the turn, oldest first. */
  thread: readonly Message[];
  /** The opening question, which may come before `thread`. */
  opening?: Message;
  /** Whose whispers are included. With none, no whisper is. */
  viewerId?: string;
  maxMessages: number;
  maxTokens?: number;
}

/** Errs on the high side: about four Latin letters make a token, but so does a single CJK character. */
function estimateTokens(message: Message): number {
  const { name, text, files = [] } = asSeen(message);
  const ofText = (text: string): number => text.length / 4 + text.replace(/[ -~\s]+/g, '').length * 0.75;
  const ofFile = ({ content }: FilePart): number => (content === undefined ? IMAGE_TOKENS : ofText(content));
  return files.reduce((sum, file) => sum + ofFile(file), 4 + ofText(name + text));
}

/** What an agent may see. Past the budget the oldest messages go first; the opening question and the last one stay. */
export function withinBudget(request: HistoryRequest): History {
  const { thread, viewerId, maxMessages, maxTokens } = request;
  const shareOf = (message: Message): number => (maxTokens ? estimateTokens(message) / maxTokens : 0);
  const opening = request.opening && isVisible(request.opening) ? request.opening : undefined;
  let used = opening ? shareOf(opening) : 0;

  const kept: Message[] = [];
  const overflow = thread.findLast((message) => {
    if (!isVisible(message, viewerId)) return false;
    if (message !== opening) used += shareOf(message);
    if (message !== opening && kept.length > 0 && (kept.length >= maxMessages || used > 1)) return true;
    kept.push(message);
    return false;
  });
  const isOpeningExtra = opening && !kept.includes(opening);
  const unloaded = (thread[0]?.depth ?? 0) - (isOpeningExtra ? 1 : 0);
  if (isOpeningExtra) kept.push(opening);
  return historyOf(kept.reverse(), !!overflow || unloaded > 0);
}
