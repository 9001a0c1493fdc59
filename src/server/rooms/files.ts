/** Who gets a conversation's files, and how files get into it. */
import {
  keptApart,
  sizeOfText,
  storedValuesIn,
  waitingFiles,
  type FileMapper,
  type StoredFile,
  type StoredValue,
} from '../../core/index.js';
import { protocolProblems } from '../../protocol/index.js';
import type { Payer } from '../access/index.js';
import { HttpError } from '../errors.js';
import type { Services } from './services.js';
import { shownHead } from './shown-head.js';
import { shownMessage } from './shown-messages.js';

export function fileTooLarge({ config }: Services, name: string): HttpError {
  return new HttpError(
    413,
    protocolProblems.failure('file-too-large', { name, megabytes: config.limits.fileBytes / 1e6 }),
  );
}

/** Resolves to the file's id. */
export async function storeFile(
  { space, storage }: Services,
  key: string,
  payer: Payer,
  bytes: Uint8Array,
): Promise<string> {
  await space.take(payer, bytes.length);
  return storage.files.put(key, payer.id, bytes);
}

/** The file's size, if this person has uploaded it or is shown a message that names it. */
export async function sizeIfReadable(
  { storage }: Services,
  key: string,
  personId: string,
  fileId: string,
): Promise<number | undefined> {
  const places = await storage.files.find(key, fileId);
  if (!places || places.uploaders.includes(personId)) return places?.bytes;
  const viewer = { id: personId };
  for (const holder of places.holders) {
    const message = holder ? await storage.readMessage(key, holder) : undefined;
    const head = holder ? undefined : await storage.readHead(key);
    const parts = message ? shownMessage(message, viewer).parts : head && waitingFiles(shownHead(head, viewer));
    if (storedValuesIn(parts).some(({ id }) => id === fileId)) return places.bytes;
  }
  return undefined;
}

/** A file that a client names has to be within its reach, and its sizes are not taken on trust. */
async function measured(
  services: Services,
  key: string,
  personId: string,
  name: string,
  file: StoredFile,
): Promise<StoredFile> {
  const measure = async ({ id, mediaType }: StoredValue): Promise<StoredValue> => {
    const bytes = await sizeIfReadable(services, key, personId, id);
    if (bytes === undefined) throw protocolProblems.error('file-not-uploaded', { name });
    return { id, bytes, mediaType };
  };
  const whole = await measure(file);
  if (whole.mediaType !== undefined) return { ...whole, preview: file.preview && (await measure(file.preview)) };
  return { ...whole, textSize: sizeOfText(await services.storage.readFile(key, whole)) };
}

/** For the files of one change. An import may name a file many times, and it is looked at once. */
export function fileAdmission(services: Services, key: string, payer: Payer): FileMapper {
  const known = new Map<string, StoredFile>();
  return async (file) => {
    const { url, content, preview, stored, ...part } = file;
    if (!stored) {
      return keptApart(file, async (bytes) => {
        if (bytes.length > services.config.limits.fileBytes) throw fileTooLarge(services, file.name);
        return storeFile(services, key, payer, bytes);
      });
    }
    const name = JSON.stringify([stored.id, stored.mediaType, stored.preview?.id, stored.preview?.mediaType]);
    known.set(name, known.get(name) ?? (await measured(services, key, payer.id, file.name, stored)));
    return { ...part, stored: known.get(name) };
  };
}
