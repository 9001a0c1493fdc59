import { css, html, nothing } from 'lit';
import type { FilePart } from '../../../core/index.js';
import { adoptStyles } from '../../../elements/index.js';
import type { Content, Panel } from '../../../setup/index.js';
import { ENCODINGS } from '../../../documents/reading/index.js';
import { strings } from './strings.js';
import { rereaderOf } from './text.js';

const SAMPLE_LENGTH = 160;

const styles = css`
  .encoding {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.2em 0.6em;
    width: 100%;
    min-width: 0;
    margin-block: 0.3em;
    color: var(--_muted);
    font-size: 0.87em;
    overflow-wrap: anywhere;
  }
  .encoding select {
    padding: 0.2em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) / 2);
    background: var(--_background);
    color: var(--_text);
    font: inherit;
  }
  .encoding samp {
    flex: 1 1 14em;
    min-width: 0;
    overflow: hidden;
    color: var(--_text);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
`;

/** For a file whose encoding was a guess: the guess, the words that it gives, and the other encodings. */
export function renderEncoding(file: FilePart, replace: (file: FilePart) => void, { t, root }: Panel): Content {
  const { name, encoding, content = '' } = file;
  if (!encoding) return nothing;
  adoptStyles(root, styles);
  const reread = rereaderOf(file);
  const choice = reread
    ? html`<label>
        ${t(strings.readAs, name)}
        <select @change=${(event: Event) => replace(reread((event.target as HTMLSelectElement).value))}>
          ${Object.keys(ENCODINGS).map((other) => html`<option .selected=${other === encoding}>${other}</option>`)}
        </select>
      </label>`
    : html`<span>${t(strings.wasReadAs, name, encoding)}</span>`;
  return html`<div class="encoding">${choice}<samp dir="auto">${sampleOf(content)}</samp></div>`;
}

/** From just before the first letter outside ASCII, since only such letters show whether the guess is right. */
function sampleOf(content: string): string {
  const first = content.search(/\P{ASCII}/u);
  const start = first < 30 ? 0 : first - 15;
  return (start ? '…' : '') + content.slice(start, start + SAMPLE_LENGTH);
}
