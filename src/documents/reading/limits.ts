export const MAX_PAGES = 2000;

/** In characters. */
export const MAX_TEXT_LENGTH = 5_000_000;

/** The bytes of XML in a DOCX, unpacked. It is parsed in one task. */
export const MAX_DOCX_XML = 30_000_000;
