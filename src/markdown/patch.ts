/** A description of a DOM node. It never changes, so meeting the same one again means there is nothing to do. */
export type Shape = string | ElementShape;

type Attributes = Record<string, string | undefined>;

export interface ElementShape {
  tag: string;
  children: Shape[];
  attributes?: Attributes;
  /** In place of `children`: `fill` makes the content once, and the element lasts for as long as `key` is the same. */
  content?: { key: string; fill(element: HTMLElement): void };
}

/** A node on the page, with the shape it was last given. */
export interface Mounted {
  shape: Shape;
  node: Text | HTMLElement;
  children: Mounted[];
}

export function shape(tag: string, children: Shape[] = [], attributes?: Attributes): ElementShape {
  return { tag, children, attributes };
}

const tagOf = (described: Shape): string => (typeof described === 'string' ? '' : described.tag);
const keyOf = (described: Shape): string | undefined =>
  typeof described === 'string' ? undefined : described.content?.key;

/** Makes the children of `parent` match `shapes`, keeping every node that it can. Updates `mounted` in place. */
export function patch(parent: HTMLElement, mounted: Mounted[], shapes: Shape[]): void {
  shapes.forEach((next, index) => {
    const old = mounted[index];
    if (old?.shape === next) return;
    if (old && tagOf(old.shape) === tagOf(next) && keyOf(old.shape) === keyOf(next)) return change(old, next);

    const tag = tagOf(next);
    const node = tag ? document.createElement(tag) : new Text();
    const created = { shape: tag && shape(tag), node, children: [] };
    change(created, next);
    if (typeof next !== 'string') next.content?.fill(node as HTMLElement);
    mounted[index] = created;
    if (old) old.node.replaceWith(node);
    else parent.append(node);
  });
  while (mounted.length > shapes.length) mounted.pop()?.node.remove();
}

function change(mounted: Mounted, next: Shape): void {
  if (typeof next === 'string') changeText(mounted.node as Text, mounted.shape as string, next);
  else {
    const element = mounted.node as HTMLElement;
    const before = (mounted.shape as ElementShape).attributes;
    const after = next.attributes;
    for (const name in before)
      if (before[name] !== undefined && after?.[name] === undefined) element.removeAttribute(name);
    for (const name in after) {
      const value = after[name];
      if (value !== undefined && value !== before?.[name]) element.setAttribute(name, value);
    }
    patch(element, mounted.children, next.children);
  }
  mounted.shape = next;
}

/** Leaves the common start alone, and with it any selection there. */
function changeText(node: Text, before: string, next: string): void {
  if (next.startsWith(before)) return node.appendData(next.slice(before.length));
  let same = 0;
  while (before[same] === next[same]) same++;
  node.replaceData(same, before.length, next.slice(same));
}
