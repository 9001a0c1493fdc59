/** What a storage's `writeDraft` and `writeDraftFiles` hold: the drafts of all tabs and people, for one conversation. */
import * as v from 'valibot';
import { filesSchema, type FilePart } from '../../core/index.js';

/** Comes before the drafts, as JSON. Nobody types it. */
const LIST_MARK = '\u001e';
/** Format 1 has one draft: its text, and this before each addressee. */
const ADDRESSEE_MARK = '\u001f';
const FORMAT_1_ID = 'format-1';

const draftSchema = v.object({
  /** Another one after each change, so that a tab replaces only words that it has seen. */
  id: v.string(),
  text: v.string(),
  to: v.optional(v.array(v.string())),
  /** The files have a record of their own, so that typing does not write them again. */
  fileIds: v.array(v.string()),
  /** Who wrote it, where a server tells people apart. */
  writer: v.optional(v.string()),
  /** Set on words that were sent, and may have become a message. */
  changeId: v.optional(v.string()),
  /** No open composer shows it any more. */
  isLeft: v.optional(v.boolean()),
});

const listSchema = v.pipe(v.string(), v.parseJson(), v.array(v.unknown()));

export type StoredDraft = v.InferOutput<typeof draftSchema>;
export type DraftFile = FilePart & { id: string };

export function parseDrafts(stored: string): StoredDraft[] {
  if (!stored) return [];
  const list = stored.startsWith(LIST_MARK) ? v.safeParse(listSchema, stored.slice(1)) : undefined;
  if (list?.success) return list.output.filter((draft) => v.is(draftSchema, draft));
  const [text = '', ...to] = stored.split(ADDRESSEE_MARK);
  return [{ id: FORMAT_1_ID, text, to: to.length > 0 ? to : undefined, fileIds: [FORMAT_1_ID] }];
}

export function formatDrafts(drafts: readonly StoredDraft[]): string {
  return drafts.length > 0 ? LIST_MARK + JSON.stringify(drafts) : '';
}

/** In format 1, a draft of files alone has no text record. */
export function draftsOfFiles(files: readonly DraftFile[]): StoredDraft[] {
  return files.some(({ id }) => id === FORMAT_1_ID) ? [{ id: FORMAT_1_ID, text: '', fileIds: [FORMAT_1_ID] }] : [];
}

export function parseFiles(stored: unknown): DraftFile[] {
  return v.is(filesSchema, stored) ? (stored as FilePart[]).map((file) => ({ id: FORMAT_1_ID, ...file })) : [];
}
