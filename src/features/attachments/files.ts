import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { isDataUrl, isPicture, type FilePart } from '../../core/index.js';
import { download, excerpt, webAddress } from '../../elements/index.js';
import type { Panel, Places } from '../../setup/index.js';
import { blobOf, previewOf } from './preview.js';
import { strings } from './strings.js';

export function renderFiles(panel: Panel, { parts: files, control }: Places['files']): unknown {
  if (!files.length) return nothing;
  const renderItem = (file: FilePart): TemplateResult =>
    html`<li part="file">
      ${guard([file], () => keyed(file.stored?.id, renderFile(file, panel)))}${control?.(file)}
    </li>`;
  return html`<ul class="files">
    ${files.map(renderItem)}
  </ul>`;
}

function renderText(file: FilePart, name: string, panel: Panel): TemplateResult {
  const { store, t } = panel;
  const load = ({ target }: Event): unknown => {
    const pre = (target as HTMLDetailsElement).querySelector('pre');
    return (
      pre &&
      !pre.textContent &&
      panel.attempt(async () => (pre.textContent = excerpt((await store.loadFile(file)).content ?? '', t)))
    );
  };
  return html`<details @toggle=${load}>
    <summary><span dir="auto">${name}</span></summary>
    <pre
      class="excerpt"
      dir="auto"
      role="group"
      aria-label=${name}
      tabindex="0"
      .textContent=${excerpt(file.content ?? '', t)}
    ></pre>
  </details>`;
}

function renderFile(file: FilePart, panel: Panel): TemplateResult {
  const { url: address = '', mediaType } = file;
  const { store, t } = panel;
  const name = file.name || t(strings.untitledFile);
  const isImage = /^image\//i.test(mediaType);
  if (!isPicture(file)) return renderText(file, name, panel);
  if (file.stored || isDataUrl(address)) {
    const save = (): unknown => panel.attempt(async () => download(name, blobOf(await store.loadFile(file))));
    return html`<button class="file" aria-label=${t(strings.save, name)} title=${t(strings.save, name)} @click=${save}>
      ${isImage ? previewOf(file, store) : nothing}<span dir="auto">${name}</span>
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
