import { html, nothing, type TemplateResult } from 'lit';
import type { SourcePart } from '../../../../core/types.js';
import { strings } from './strings.js';
import { webAddress } from './web-address.js';

/** Each source once, with the host beside its title, since a title can claim anything. */
export function renderSources(sources: readonly SourcePart[]): TemplateResult {
  const distinct = new Map<string | undefined, SourcePart>();
  for (const source of sources) {
    const key = source.url || source.title;
    if (!distinct.get(key)?.title) distinct.set(key, source);
  }
  return html`<ol class="sources" part="sources" aria-label=${strings.sources}>
    ${[...distinct.values()].map(renderSource)}
  </ol>`;
}

function renderSource({ url: address, title }: SourcePart): TemplateResult {
  const url = webAddress(address);
  if (!url) return html`<li><span dir="auto">${title || address || strings.untitledSource}</span></li>`;
  const host = url.host.replace(/^www\./, '');
  return html`<li>
    <a href=${url.href} title=${url.href} target="_blank" rel="noopener noreferrer" dir="auto">${title || host}</a>
    ${title ? html`<small>${host}</small>` : nothing}
  </li>`;
}
