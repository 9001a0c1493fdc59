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
  views: {
    sources: ({ t }, { parts }) =>
      html`<ol class="sources" part="sources" aria-label=${t(strings.sources)}>
        ${parts.map((source) => renderSource(source, t))}
      </ol>`,
  },
};

/** The host stands beside each title, since a title can claim anything. */
function renderSource({ url: address, title }: SourcePart, t: Translate): TemplateResult {
  const url = webAddress(address);
  if (!url) return html`<li><span dir="auto">${title || address || t(strings.untitledSource)}</span></li>`;
  const host = url.host.replace(/^www\./, '');
  return html`<li>
    <a href=${url.href} title=${url.href} target="_blank" rel="noopener noreferrer" dir="auto">${title || host}</a>
    ${title ? html`<small>${host}</small>` : nothing}
  </li>`;
}
