import { decodeDataUrl, type FilePart } from '../../core/index.js';
import type { ConversationStore } from '../../store/index.js';

/** The longer side of a preview, in pixels. */
const PREVIEW_SIZE = 720;

/** The type keeps a browser from opening a model's file as a page of this site. */
export function blobOf({ url = '' }: FilePart): Blob {
  return new Blob([decodeDataUrl(url).bytes], { type: 'application/octet-stream' });
}

async function draw(canvas: HTMLCanvasElement, file: FilePart, store: ConversationStore): Promise<void> {
  const bitmap = await createImageBitmap(blobOf(await store.loadFile(file, { preview: true })));
  const scale = Math.min(1, PREVIEW_SIZE / Math.max(bitmap.width, bitmap.height));
  canvas.width = Math.ceil(bitmap.width * scale);
  canvas.height = Math.ceil(bitmap.height * scale);
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  canvas.hidden = false;
}

/** A canvas, because a content security policy may forbid `data:` images. It stays empty if this is no picture. */
export function previewOf(file: FilePart, store: ConversationStore): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: 0, height: 0, hidden: !file.stored });
  const attempt = (): Promise<void> => draw(canvas, file, store).catch(() => undefined);
  // A stored picture is fetched when it comes into view, and again the next time if that fails.
  const onView: IntersectionObserverCallback = (entries) => {
    if (canvas.width === 0 && entries.at(-1)?.isIntersecting) void attempt();
  };
  if (file.stored) new IntersectionObserver(onView).observe(canvas);
  else void attempt();
  return canvas;
}
