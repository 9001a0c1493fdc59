/** Not every browser follows the EXIF tag of a WebP, so the tag is taken from the file and applied here. */
import { bytesOf } from './bytes.js';

const FIRST_CHUNK = 12;
/** The byte of the extended header that says which chunks follow, and its bit for EXIF. */
const [FLAGS, HAS_EXIF] = [20, 0x08];
const ORIENTATION_TAG = 0x0112;

/** By EXIF orientation, the matrix that makes the pixels upright. */
const TURNS: Partial<Record<number, readonly [number, number, number, number]>> = {
  2: [-1, 0, 0, 1],
  3: [-1, 0, 0, -1],
  4: [1, 0, 0, -1],
  5: [0, 1, 1, 0],
  6: [0, 1, -1, 0],
  7: [0, -1, -1, 0],
  8: [0, -1, 1, 0],
};

export async function decodeWebp(file: File): Promise<ImageBitmap> {
  const bytes = (await bytesOf(file)).slice();
  const view = new DataView(bytes.buffer);
  const wordAt = (at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));
  for (let at = FIRST_CHUNK; at + 8 <= bytes.length;) {
    const size = view.getUint32(at + 4, true);
    if (wordAt(at) === 'EXIF' && wordAt(FIRST_CHUNK) === 'VP8X') {
      // Some programs keep the mark that the data has in a JPEG.
      const start = at + (wordAt(at + 8) === 'Exif' ? 14 : 8);
      const orientation = orientationIn(new DataView(bytes.slice(start, at + 8 + size).buffer));
      // A decoder skips a chunk that it does not know.
      bytes.set(new TextEncoder().encode('SKIP'), at);
      view.setUint8(FLAGS, view.getUint8(FLAGS) & ~HAS_EXIF);
      return upright(await createImageBitmap(new Blob([bytes])), orientation);
    }
    at += 8 + size + (size % 2);
  }
  return createImageBitmap(file);
}

function orientationIn(tiff: DataView): number {
  if (tiff.byteLength < 8) return 1;
  const isLittleEndian = tiff.getUint16(0) === 0x4949;
  const directory = tiff.getUint32(4, isLittleEndian);
  if (directory + 2 > tiff.byteLength) return 1;
  const end = Math.min(tiff.byteLength, directory + 2 + 12 * tiff.getUint16(directory, isLittleEndian));
  for (let entry = directory + 2; entry + 12 <= end; entry += 12)
    if (tiff.getUint16(entry, isLittleEndian) === ORIENTATION_TAG) return tiff.getUint16(entry + 8, isLittleEndian);
  return 1;
}

function upright(bitmap: ImageBitmap, orientation: number): ImageBitmap {
  const turn = TURNS[orientation];
  if (!turn) return bitmap;
  const { width, height } = bitmap;
  const canvas = turn[0] === 0 ? new OffscreenCanvas(height, width) : new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.setTransform(...turn, canvas.width / 2, canvas.height / 2);
  context.drawImage(bitmap, -width / 2, -height / 2);
  bitmap.close();
  return canvas.transferToImageBitmap();
}
