import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { FilePart } from '../../core/index.js';
import { download, excerpt, webAddress } from '../../elements/index.js';
import type { Panel, Places } from '../../setup/index.js';
import { blobOf } from './data-url.js';
import { strings } from './strings.js';

/** The longer side of a preview, in pixels. */
const PREVIEW_SIZE = 720;

export function renderFiles(panel: Panel, { parts: files, control }: Places['files']): unknown {
  if (!files.length) return nothing;
  const renderItem = (file: FilePart): TemplateResult =>
    html`<li part="file">${guard([file], () => renderFile(file, panel))}${control?.(file)}</li>`;
  return html`<ul class="files">
    ${files.map(renderItem)}
  </ul>`;
}

function renderFile(file: FilePart, panel: Panel): TemplateResult {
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
    // The type keeps a browser from opening a model's file as a page of this site.
    const save = (): unknown =>
      panel.attempt(() => download(name, new Blob([blobOf(address)], { type: 'application/octet-stream' })));
    return html`<button class="file" aria-label=${t(strings.save, name)} title=${t(strings.save, name)} @click=${save}>
      ${isImage ? preview(file.preview ?? address) : nothing}<span dir="auto">${name}</span>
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
function remoteImage(url: URL, name: string, panel: Panel): Node {
  const image = (): HTMLElement =>
    Object.assign(new Image(), { alt: name, referrerPolicy: 'no-referrer', tabIndex: -1, src: url.href });
  if (panel.allowsImage(url)) return image();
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
