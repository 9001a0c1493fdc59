import type { SeenMessage } from '../adapter.js';
import { MAX_FILES } from '../files/attachments.js';
import type { Briefing, Message } from '../types/index.js';
import { PICTURE_TOKENS, sizeOfMessage, type TextSize } from './size.js';
import { asSeen, countPictures, isAuthor, isVisible, withLatestPictures, type Viewer } from './view.js';

export const HISTORY_MESSAGES = 500;
/** How much of the budget a cut leaves in use. Until the rest has filled up, the prompt only grows at its end. */
const SHARE_AFTER_CUT = 0.5;

export interface HistoryRequest {
  /** The messages before the turn, oldest first. */
  thread: readonly Message[];
  /** The opening question, which may come before `thread`. */
  opening?: Message;
  viewer: Viewer;
  maxMessages: number;
  maxTokens?: number;
  maxPictures?: number;
  textOnly?: boolean;
  /** The depths at which earlier prompts began. The first that still serves is used again. */
  starts?: readonly number[];
}

export interface History extends Omit<Briefing, 'instructions' | 'size'> {
  messages: SeenMessage[];
  size: TextSize;
}

interface Entry {
  depth: number;
  seen: SeenMessage;
  size: TextSize;
}

/** A message is measured once for its writer and once for the others, not in every turn. */
const sizes = { own: new WeakMap<Message, TextSize>(), others: new WeakMap<Message, TextSize>() };

function entryOf(message: Message, viewer: Viewer): Entry {
  const seen = asSeen(message, viewer);
  const known = isAuthor(viewer, message) ? sizes.own : sizes.others;
  const size = known.get(message) ?? sizeOfMessage(seen);
  known.set(message, size);
  return { depth: message.depth, seen, size };
}

/** Pictures get at most half of the budget, but those of the last message are always sent. */
function pictureQuota(request: HistoryRequest, ofLastMessage: number): number {
  const { maxTokens = Infinity, maxPictures = MAX_FILES, textOnly } = request;
  if (textOnly) return 0;
  return Math.max(ofLastMessage, Math.min(maxPictures, Math.floor(maxTokens / 2 / PICTURE_TOKENS)));
}

/** Past the quota the oldest pictures go half a quota at a time, but never one of the latest message that has any. */
function picturesToSend(counts: readonly number[], quota: number): number {
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (total <= quota) return total;
  const step = Math.ceil(quota / 2) || 1;
  const latest = Math.min(quota, counts.findLast(Boolean) ?? 0);
  return Math.max(latest, total - Math.ceil((total - quota) / step) * step);
}

/** Of these entries, oldest first, the ones that the agent is sent besides the opening question. */
function cut(entries: Entry[], opening: Entry | undefined, quota: number, request: HistoryRequest): Entry[] {
  const { thread, maxMessages, maxTokens = Infinity, starts = [] } = request;
  const openingPictures = opening ? countPictures(opening.seen) : 0;
  let [tokens, pictures] = [opening?.size.tokens ?? 0, 0];
  /** The earliest entry that fits, and the one at which a new cut would be made. */
  let [earliest, fresh] = [entries.length, -1];
  for (const { size, seen } of entries.toReversed()) {
    tokens += size.tokens;
    pictures += countPictures(seen);
    const count = entries.length - earliest + 1;
    const used = tokens + Math.min(quota, pictures + openingPictures) * PICTURE_TOKENS;
    const share = Math.max(count / maxMessages, used / maxTokens);
    if (share > 1 && count > 1) break;
    earliest -= 1;
    if (fresh < 0 && share >= SHARE_AFTER_CUT) fresh = earliest;
  }
  if (earliest === 0 && !hasEarlier(thread, opening)) return entries;
  fresh = Math.max(fresh, earliest);
  const places = starts.map((start) => entries.findIndex(({ depth }) => depth >= start));
  return entries.slice(places.find((place) => place >= earliest && place <= fresh) ?? fresh);
}

/** Whether there are messages before `thread`, other than the opening question. */
function hasEarlier([first]: readonly Message[], opening: Entry | undefined): boolean {
  return !!first && first.depth > (opening && opening.depth < first.depth ? 1 : 0);
}

function rangesOf(entries: readonly Entry[]): Briefing['ranges'] {
  const ranges: [number, number][] = [];
  for (const { depth } of entries) {
    const last = ranges.at(-1);
    if (last?.[1] === depth) last[1] += 1;
    else ranges.push([depth, depth + 1]);
  }
  return ranges;
}

/** What an agent is sent. Past the budget the oldest messages go, in large steps; the opening and the last one stay. */
export function withinBudget(request: HistoryRequest): History {
  const { thread, viewer, maxMessages } = request;
  const opening = request.opening && isVisible(request.opening) ? entryOf(request.opening, viewer) : undefined;
  const visible = thread.filter((message) => message.depth !== opening?.depth && isVisible(message, viewer));
  // One more than fits is enough to tell that not all do. The thread only moves on, so older sizes need not be kept.
  const first = Math.max(0, visible.length - maxMessages - 1);
  for (const known of Object.values(sizes)) for (const old of visible.slice(0, first)) known.delete(old);
  const entries = visible.slice(first).map((message) => entryOf(message, viewer));
  const withOpening = (some: Entry[]): Entry[] =>
    opening ? [opening, ...some].sort((a, b) => a.depth - b.depth) : some;

  const last = withOpening(entries.slice(-1)).at(-1);
  const quota = pictureQuota(request, last ? countPictures(last.seen) : 0);
  const recent = cut(entries, opening, quota, request);
  const kept = withOpening(recent);
  const counts = kept.map(({ seen }) => countPictures(seen));
  const pictures = picturesToSend(counts, quota);
  const sum = (measure: keyof TextSize): number => kept.reduce((total, { size }) => total + size[measure], 0);
  const isTrimmed = recent.length < entries.length || hasEarlier(thread, opening);
  return {
    messages: withLatestPictures(
      kept.map(({ seen }) => seen),
      pictures,
    ),
    ranges: rangesOf(kept),
    size: { tokens: Math.ceil(sum('tokens')) + pictures * PICTURE_TOKENS, words: sum('words') },
    ...(isTrimmed && { trimmed: true, start: recent[0]?.depth }),
    ...(pictures < counts.reduce((total, count) => total + count, 0) && { pictures }),
  };
}
