/** Something that agents know: a text, or a PDF, a DOCX, a web page or a text file at an address. */
export interface KnowledgeDocument {
  /** Its title among a reply's sources. By default that of the web page, or the name of the file. */
  name?: string;
  text?: string;
  /** Fetched where there is no `text`. Beside one, it is only the source's link. */
  url?: string;
}

const MAX_DOCUMENTS = 50_000;
/** The characters of all documents in one list. */
export const MAX_DOCUMENTS_LENGTH = 100_000_000;

export function checkDocuments(documents: readonly KnowledgeDocument[]): void {
  if (!Array.isArray(documents)) throw new TypeError('"documents" must be a list.');
  if (documents.length > MAX_DOCUMENTS) throw new RangeError(`"documents" may have at most ${MAX_DOCUMENTS} entries.`);
  const wrong = documents.findIndex((document) => {
    const { name, text, url } = document ?? {};
    const areTexts = [name, text, url].every((value) => value === undefined || typeof value === 'string');
    return !areTexts || !(url || (name && text !== undefined));
  });
  if (wrong >= 0) throw new TypeError(`"documents[${wrong}]" must be { name, text } or { url }, each a string.`);
}
