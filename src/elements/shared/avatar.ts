import { html, noChange, type ElementPart, type TemplateResult } from 'lit';
import { directive, Directive } from 'lit/directive.js';

/** What an agent and its messages have in common. */
export interface Look {
  name: string;
  tint?: number;
  color?: string;
  avatar?: string;
}

/** The number of `data-tint` rules in `themeStyles`. */
const TINTS = 8;
const IMAGE_ADDRESS = /^(data:image\/|blob:)|\/.|\.(png|jpe?g|gif|svg|webp|avif)$/i;

class AgentColor extends Directive {
  #tint?: number;
  #color?: string;

  render(_look: Pick<Look, 'tint' | 'color'>): typeof noChange {
    return noChange;
  }

  override update(part: ElementPart, [{ tint = 0, color }]: Parameters<this['render']>): typeof noChange {
    const { dataset, style } = part.element as HTMLElement;
    if (tint !== this.#tint) dataset.tint = String(tint % TINTS);
    // Through the CSSOM, which a content security policy allows.
    if (color !== this.#color) style.setProperty('--_agent', color && CSS.supports('color', color) ? color : null);
    this.#tint = tint;
    this.#color = color;
    return noChange;
  }
}

/** Sets `--_agent` on an element, to the agent's own colour or its tint: `<li ${agentColor(agent)}>`. */
export const agentColor = directive(AgentColor);

/** A picture, an emoji or the name's first letter, on the `--_agent` colour that an ancestor's `agentColor` sets. */
export function avatar({ name, avatar: face }: Look): TemplateResult {
  const content =
    face && IMAGE_ADDRESS.test(face)
      ? html`<img src=${face} alt="" referrerpolicy="no-referrer" draggable="false" />`
      : face || [...name.trim()][0]?.toUpperCase();
  return html`<span class="avatar" part="avatar" aria-hidden="true">${content}</span>`;
}
