import { html, type TemplateResult } from 'lit';

/** What an agent and its messages have in common. */
export interface Look {
  name: string;
  tint?: number;
  color?: string;
  avatar?: string;
}

/** The colours of agents that have none of their own, on a light and on a dark page. */
const TINTS = [
  '#3450d2, #93a4ff',
  '#ab4014, #ffa274',
  '#08704f, #56d3a5',
  '#833bb5, #d3a2f7',
  '#b02666, #ff94c2',
  '#09688a, #65cbee',
  '#7d5c00, #e5c158',
  '#4a6b12, #aad16a',
];
const IMAGE_ADDRESS = /^(data:image\/|blob:)|\/.|\.(png|jpe?g|gif|svg|webp|avif)$/i;

/** Sets `--_agent` on an element, to the agent's own colour or its tint. */
export function setAgentColor(element: HTMLElement, { tint = 0, color }: Pick<Look, 'tint' | 'color'>): void {
  const index = tint % TINTS.length;
  const themed = `var(--roundtable-agent-${index + 1}, light-dark(${TINTS[index]}))`;
  // Through the CSSOM, which a content security policy allows.
  element.style.setProperty('--_agent', color && CSS.supports('color', color) ? color : themed);
}

const lettersOf = (name: string): string[] => [...name.replace(/\s/g, '')];

/** The first letter of a name. Where another starts with it too, also the first letter that sets this one apart. */
function initialsOf(name: string, others: readonly Look[]): string {
  const letters = lettersOf(name);
  const first = letters[0]?.toUpperCase() ?? '';
  const rivals = others
    .filter((other) => other.name !== name && !other.avatar)
    .map((other) => lettersOf(other.name))
    .filter(([initial]) => initial?.toUpperCase() === first);
  if (!rivals.length) return first;
  const telling = letters.find((letter, at) => at > 0 && rivals.every((rival) => rival[at] !== letter));
  return first + (telling ?? letters[1] ?? '');
}

/** A picture, an emoji or the name's initials, on the colour that `setAgentColor` gave an ancestor. */
export function avatar({ name, avatar: face }: Look, others: readonly Look[]): TemplateResult {
  const content =
    face && IMAGE_ADDRESS.test(face)
      ? html`<img src=${face} alt="" referrerpolicy="no-referrer" draggable="false" />`
      : face || initialsOf(name, others);
  return html`<span class="avatar" part="avatar" aria-hidden="true">${content}</span>`;
}
