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

/** A name's initial, and each later letter together with its place and that initial. */
function marksOf(name: string): string[] {
  const letters = lettersOf(name);
  const first = letters[0]?.toUpperCase() ?? '';
  return letters.map((letter, at) => (at ? `${first} ${at} ${letter}` : first));
}

const namesByMark = new WeakMap<readonly Look[], Map<string, Set<string>>>();

/** Made once for a list, so that drawing all of it does not compare each name with each. */
function indexOf(looks: readonly Look[]): Map<string, Set<string>> {
  let index = namesByMark.get(looks);
  if (index) return index;
  namesByMark.set(looks, (index = new Map()));
  for (const { name } of looks.filter((look) => !look.avatar)) {
    for (const mark of marksOf(name)) index.set(mark, (index.get(mark) ?? new Set<string>()).add(name));
  }
  return index;
}

/** The first letter of a name. Where another starts with it too, also the first letter that sets this one apart. */
function initialsOf(name: string, others: readonly Look[]): string {
  const marks = marksOf(name);
  const telling = marks.findIndex((mark) => {
    const names = indexOf(others).get(mark);
    return !names || (names.size === 1 && names.has(name));
  });
  const [first = ''] = marks;
  return telling === 0 ? first : first + (lettersOf(name)[Math.max(telling, 1)] ?? '');
}

/** A picture, an emoji or the name's initials, on the colour that `setAgentColor` gave an ancestor. */
export function avatar({ name, avatar: face }: Look, others: readonly Look[]): TemplateResult {
  const content =
    face && IMAGE_ADDRESS.test(face)
      ? html`<img src=${face} alt="" referrerpolicy="no-referrer" draggable="false" />`
      : face || initialsOf(name, others);
  return html`<span class="avatar" part="avatar" aria-hidden="true">${content}</span>`;
}
