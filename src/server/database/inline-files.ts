/** Version 0.1 kept files inside their messages. Each such message is mended when it is first read. */
import { isBulky, keptApart, mapFiles, ProblemError, storedValuesIn, type Message } from '../../core/index.js';
import { HttpError } from '../errors.js';
import { asRows, type Database } from './database.js';
import type { Files } from './files.js';

const REPLACE_RECORD = 'update roundtable_messages set record = $3 where conversation = $1 and id = $2 and record = $4';

const NOTE_USES = `
  insert into roundtable_file_uses (conversation, holder, file)
  select $1, $2, value ->> 'id' from json_each($4)
  where exists (select 1 from roundtable_messages where conversation = $1 and id = $2 and record = $3)
  on conflict do nothing`;

const END_UPLOADS = `
  delete from roundtable_uploads where conversation = $1 and person = '' and exists (
    select 1 from roundtable_file_uses where conversation = $1 and holder = $2 and file = roundtable_uploads.file)`;

/** A message that has been written meanwhile is left as it is. So is one on a full disk, which still has to open. */
export async function readRecord(database: Database, files: Files, key: string, record: string): Promise<Message> {
  const message = JSON.parse(record) as Message;
  if (!message.parts?.some(isBulky)) return message;
  try {
    const parts = await mapFiles(message.parts, (file) => keptApart(file, (bytes) => files.put(key, '', bytes)));
    const [id, mended] = [JSON.stringify(message.id), JSON.stringify({ ...message, parts })];
    await database.transaction([
      [REPLACE_RECORD, [key, id, mended, record]],
      [NOTE_USES, [key, id, mended, asRows(storedValuesIn(parts))]],
      [END_UPLOADS, [key, id]],
    ]);
    return { ...message, parts };
  } catch (error) {
    if (error instanceof ProblemError || error instanceof HttpError) return message;
    throw error;
  }
}
