import { OnDemand } from '../../loading/index.js';

const detector = new OnDemand(() => import('jschardet'));

/** What a browser decodes and a person may choose: each name for `TextDecoder`, with the detector's names for it. */
export const ENCODINGS: Readonly<Record<string, readonly string[]>> = {
  'UTF-8': ['utf-8', 'utf-8-sig', 'ascii'],
  'UTF-16LE': ['utf-16-le', 'utf-16'],
  'UTF-16BE': ['utf-16-be'],
  'Windows-1250': ['windows-1250'],
  'Windows-1251': ['windows-1251'],
  'Windows-1252': ['windows-1252', 'iso-8859-1'],
  'Windows-1253': ['windows-1253'],
  'Windows-1254': ['windows-1254', 'iso-8859-9'],
  'Windows-1255': ['windows-1255', 'iso-8859-8'],
  'Windows-1256': ['windows-1256'],
  'Windows-1257': ['windows-1257'],
  'Windows-1258': ['cp1258'],
  'Windows-874': ['cp874', 'tis-620'],
  'ISO-8859-2': ['iso-8859-2'],
  'ISO-8859-5': ['iso-8859-5'],
  'ISO-8859-7': ['iso-8859-7'],
  'ISO-8859-15': ['iso8859-15'],
  'KOI8-R': ['koi8-r'],
  'KOI8-U': ['koi8-u'],
  IBM866: ['ibm866'],
  Macintosh: ['macroman'],
  Shift_JIS: ['shift_jis', 'cp932'],
  'EUC-JP': ['euc-jp'],
  'ISO-2022-JP': ['iso-2022-jp'],
  GB18030: ['gb18030'],
  Big5: ['big5'],
  'EUC-KR': ['euc-kr', 'cp949'],
};

/** The likeliest of `ENCODINGS`, or nothing if the bytes are not text. */
export async function detectEncoding(bytes: Uint8Array): Promise<string | undefined> {
  const { detect } = await detector.require();
  // The detector reads only a file's start, which may be all ASCII. An even offset keeps UTF-16 whole.
  const plain = bytes.findIndex((byte) => !byte || byte > 0x7f);
  const telling = bytes.subarray(Math.max(0, plain - (plain % 2) - 1000));
  const found = detect(telling, { detectEncodings: Object.values(ENCODINGS).flat() }).encoding?.toLowerCase() ?? '';
  // It gives both byte orders one name where there is a byte order mark.
  if (found === 'utf-16' && bytes[0] === 0xfe) return 'UTF-16BE';
  return Object.keys(ENCODINGS).find((name) => ENCODINGS[name]?.includes(found));
}
