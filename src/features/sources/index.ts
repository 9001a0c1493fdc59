import { html, nothing, type TemplateResult } from 'lit';
import type { SourcePart } from '../../core/index.js';
import { webAddress } from '../../elements/index.js';
import type { Translate } from '../../language/index.js';
import type { Extension } from '../../setup/index.js';
import { strings } from './strings.js';
import { styles } from './styles.js';

/** The numbered list of a reply's sources. */
export const sources: Extension = {
  name: 'sources',
  styles,
  connect: ({ root }, signal) => root.addEventListener('click', goToSource, { signal }),
  views: {
    sources: ({ t }, { parts }) =>
      html`<ol class="sources" part="sources" aria-label=${t(strings.sources)}>
        ${parts.map((source) => renderSource(source, t))}
      </ol>`,
  },
};

/** A citation of a source without an address leads to its place in the list. */
function goToSource({ target }: Event): void {
  const citation = (target as Element).closest<HTMLElement>('button.citation');
  const listed = citation?.closest('.content')?.querySelectorAll<HTMLElement>('.sources li');
  listed?.[Number(citation?.dataset.source) - 1]?.focus();
}

/** The host stands beside each title, since a title can claim anything. */
function renderSource({ url: address, title }: SourcePart, t: Translate): TemplateResult {
  const url = webAddress(address);
  if (!url)
    return html`<li tabindex="-1"><span dir="auto">${title || address || t(strings.untitledSource)}</span></li>`;
  const host = url.host.replace(/^www\./, '');
  return html`<li>
    <a href=${url.href} title=${url.href} target="_blank" rel="noopener noreferrer" dir="auto">${title || host}</a>
    ${title ? html`<small>${host}</small>` : nothing}
  </li>`;
}
