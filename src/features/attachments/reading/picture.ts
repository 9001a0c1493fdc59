import type { FilePart } from '../../../core/index.js';
import { readBlob } from '../../../elements/index.js';
import { bytesOf } from './bytes.js';
import { problems } from './problems.js';
import { decodeWebp } from './webp.js';

/** The longer side in pixels. Services scale a larger photo down themselves. */
const PHOTO_SIDE = 1568;
/** Keeps a full-HD screenshot pixel for pixel, and is the most that Anthropic takes in a request with many pictures. */
const DRAWING_SIDE = 2000;
const PREVIEW_SIDE = 480;
/** An opaque picture that is larger as a PNG is a photo, whatever its format. */
const MAX_DRAWING_BYTES = 1_500_000;
/** As base64 it stays under the 5 MB that services take. */
const MAX_BYTES = 3_500_000;

const JPEG = { type: 'image/jpeg', quality: 0.85 };
const PNG = { type: 'image/png' };

const JPEG_START = /^\xff\xd8\xff/;
const CAMERA_START = /^.{4}ftyp(avif|hei[cx]|mif1)/s;
const WEBP_START = /^RIFF.{4}WEBP/s;
const OTHER_START = /^(\x89PNG\r\n|GIF8[79]a)/;
/** SVG is text, and the others would have been known by their start. */
const TYPE_WITHOUT_KNOWN_START = /^image\/(?!svg|png|jpeg|gif|webp)/;

async function startOf(file: File): Promise<string> {
  return String.fromCharCode(...(await bytesOf(file, 12)));
}

/** By content first, since a file's name and type are often wrong or missing. */
export async function isPicture(file: File): Promise<boolean> {
  const start = await startOf(file);
  return (
    [JPEG_START, CAMERA_START, WEBP_START, OTHER_START].some((known) => known.test(start)) ||
    TYPE_WITHOUT_KNOWN_START.test(file.type)
  );
}

/** Only the upright pixels are kept, so no position, date or camera goes out with them. */
export async function readPicture(file: File): Promise<FilePart> {
  const start = await startOf(file);
  const decoding = WEBP_START.test(start) ? decodeWebp(file) : createImageBitmap(file);
  const bitmap = await decoding.catch((cause: unknown) => {
    throw problems.error('attachment-image-unreadable', undefined, { cause });
  });
  try {
    const canvas = draw(bitmap, DRAWING_SIDE);
    const isOpaque = JPEG_START.test(start) || !hasTransparency(canvas);
    const isPhoto = JPEG_START.test(start) || CAMERA_START.test(start);
    const picture = isOpaque ? await encodeOpaque(canvas, isPhoto) : await encodeTransparent(canvas);
    const part = { type: 'file', name: nameFor(file.name, picture), mediaType: picture.type } as const;
    const url = await dataUrlOf(picture);
    if (longerSideOf(canvas) <= PREVIEW_SIDE) return { ...part, url };
    return {
      ...part,
      url,
      preview: await dataUrlOf(await draw(canvas, PREVIEW_SIDE).convertToBlob(isOpaque ? JPEG : PNG)),
    };
  } finally {
    bitmap.close();
  }
}

async function encodeOpaque(canvas: OffscreenCanvas, isPhoto: boolean): Promise<Blob> {
  const sharp = isPhoto ? undefined : await canvas.convertToBlob(PNG);
  return sharp && sharp.size <= MAX_DRAWING_BYTES ? sharp : draw(canvas, PHOTO_SIDE).convertToBlob(JPEG);
}

async function encodeTransparent(canvas: OffscreenCanvas): Promise<Blob> {
  const png = await canvas.convertToBlob(PNG);
  if (png.size <= MAX_BYTES) return png;
  return encodeTransparent(draw(canvas, longerSideOf(canvas) * 0.9 * Math.sqrt(MAX_BYTES / png.size)));
}

function longerSideOf({ width, height }: ImageBitmap | OffscreenCanvas): number {
  return Math.max(width, height);
}

/** Never enlarges. */
function draw(source: ImageBitmap | OffscreenCanvas, longerSide: number): OffscreenCanvas {
  const scale = Math.min(1, longerSide / longerSideOf(source));
  const scaled = (length: number): number => Math.max(1, Math.round(length * scale));
  const canvas = new OffscreenCanvas(scaled(source.width), scaled(source.height));
  const context = contextOf(canvas);
  context.imageSmoothingQuality = 'high';
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas;
}

function contextOf(canvas: OffscreenCanvas): OffscreenCanvasRenderingContext2D {
  return canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
}

function hasTransparency(canvas: OffscreenCanvas): boolean {
  const { data } = contextOf(canvas).getImageData(0, 0, canvas.width, canvas.height);
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] !== 255) return true;
  return false;
}

/** So that the picture opens when it is saved from the thread. */
function nameFor(name: string, { type }: Blob): string {
  const [fits, ending] = type === PNG.type ? [/\.png$/i, '.png'] : [/\.jpe?g$/i, '.jpg'];
  return fits.test(name) ? name : name.replace(/\.[a-z]{3,4}$/i, '') + ending;
}

function dataUrlOf(blob: Blob): Promise<string> {
  return readBlob(blob, 'readAsDataURL');
}
