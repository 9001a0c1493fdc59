import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { isFromOrigins } from '../../../../markdown/image-origins.js';
import type { FilePart } from '../../../../core/index.js';
import { adoptStyles } from '../../../shared/adopt-styles.js';
import type { PanelContext } from '../../panel-context.js';
import { blobOf } from './data-url.js';
import { excerpt } from './excerpt.js';
import { styles } from './files.styles.js';
import { strings } from './strings.js';
import { webAddress } from './web-address.js';

/** The longer side of a preview, in pixels. */
const PREVIEW_SIZE = 720;
const REVOKE_AFTER_MS = 60_000;

/** `control` adds something to each file, such as a button that removes it. */
export function renderFiles(
  files: readonly FilePart[],
  panel: PanelContext,
  control?: (file: FilePart) => unknown,
): unknown {
  if (!files.length) return nothing;
  adoptStyles(panel.root, styles);
  const renderItem = (file: FilePart): TemplateResult =>
    html`<li part="file">${guard([file], () => renderFile(file, panel))}${control?.(file)}</li>`;
  return html`<ul class="files">
    ${files.map(renderItem)}
  </ul>`;
}

function renderFile(file: FilePart, panel: PanelContext): TemplateResult {
  const { url: address = '', mediaType, content } = file;
  const { t } = panel;
  const name = file.name || t(strings.untitledFile);
  const isImage = /^image\//i.test(mediaType);
  if (content !== undefined) {
    return html`<details>
      <summary><span dir="auto">${name}</span></summary>
      <pre
        class="excerpt"
        dir="auto"
        role="group"
        aria-label=${name}
        tabindex="0"
        .textContent=${excerpt(content, t)}
      ></pre>
    </details>`;
  }
  if (/^data:/i.test(address)) {
    const save = (): unknown => panel.attempt(() => download(name, blobOf(address)));
    return html`<button class="file" aria-label=${t(strings.save, name)} title=${t(strings.save, name)} @click=${save}>
      ${isImage ? preview(address) : nothing}<span dir="auto">${name}</span>
    </button>`;
  }

  const url = webAddress(address);
  if (!url) return html`<span class="file" dir="auto">${name}</span>`;
  return html`${isImage ? remoteImage(url, name, panel) : nothing}
    <a class="file" href=${url.href} title=${url.href} target="_blank" rel="noopener noreferrer" dir="auto"
      >${name}</a
    >`;
}

/** Fetching an image tells its host who is reading, so that waits for a click unless the page allows the host. */
function remoteImage(url: URL, name: string, panel: PanelContext): Node {
  const image = (): HTMLElement =>
    Object.assign(new Image(), { alt: name, referrerPolicy: 'no-referrer', tabIndex: -1, src: url.href });
  if (isFromOrigins(url, panel.imageOrigins())) return image();
  const holder = document.createElement('div');
  const button = holder.appendChild(document.createElement('button'));
  button.className = 'file offer';
  button.textContent = panel.t(strings.loadImage, name, url.host);
  button.addEventListener('click', () => {
    const loaded = image();
    button.replaceWith(loaded);
    loaded.focus({ preventScroll: true });
  });
  return holder;
}

/** A canvas, because a content security policy may forbid `data:` images. It stays hidden if this is no picture. */
function preview(dataUrl: string): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { hidden: true });
  const draw = async (): Promise<void> => {
    const bitmap = await createImageBitmap(blobOf(dataUrl));
    const scale = Math.min(1, PREVIEW_SIZE / Math.max(bitmap.width, bitmap.height));
    canvas.width = Math.ceil(bitmap.width * scale);
    canvas.height = Math.ceil(bitmap.height * scale);
    canvas.getContext('2d')?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    bitmap.close();
    canvas.hidden = false;
  };
  draw().catch(() => undefined);
  return canvas;
}

/** The type keeps a browser from opening a model's file as a page of this site. */
function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(new Blob([blob], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}
