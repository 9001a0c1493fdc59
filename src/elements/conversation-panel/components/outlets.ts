import type { Message } from '../../../core/index.js';
import type { Panel } from '../../../setup/index.js';
import { findAgain } from '../thread/index-at.js';
import { checkComponents, chooseComponent } from './choose.js';
import { Outlet } from './outlet.js';
import type { ComponentPlace, ComponentProps, HostComponents } from './types.js';

/** How many components stay mounted after their messages have scrolled away, besides those that the person has used. */
const MAX_RESTING = 300;

/** The host's components in one panel. Each outlasts its message's row, which a long thread drops and makes again. */
export class Outlets {
  readonly #panel: () => Panel;
  /** The one shown longest ago comes first. */
  readonly #byKey = new Map<string, Outlet>();
  #components?: HostComponents;
  #home?: HTMLElement;
  #isSweepDue = false;

  constructor(panel: () => Panel) {
    this.#panel = panel;
  }

  get replacesMessages(): boolean {
    return !!this.#components?.message;
  }

  /** Returns whether the components are other ones than before. Their containers become children of `home`. */
  use(components: HostComponents | undefined, home: HTMLElement): boolean {
    if (components === this.#components && home === this.#home) return false;
    if (home !== this.#home) this.clear();
    const hadAny = !!this.#components;
    [this.#components, this.#home] = [components, home];
    if (components) checkComponents(components);
    return hadAny || !!components;
  }

  /** The slot that shows the page's component for this place, if it has one. A part is known by its name and index. */
  show<Place extends ComponentPlace>(
    place: Place,
    props: ComponentProps[Place],
    part?: { name: string; index: number },
  ): HTMLElement | undefined {
    if (!this.#components || props.message.deleted) return undefined;
    const component = chooseComponent(this.#components, place, props, part?.name);
    if (!component) return undefined;
    const key = `${props.message.id} ${place} ${part?.index} ${part?.name}`;
    let outlet = this.#byKey.get(key);
    if (outlet?.component === component) outlet.update(props);
    else {
      outlet?.destroy();
      const { host } = this.#panel();
      outlet = new Outlet(component, place, props, host, this.#home ?? host);
      this.sweepSoon();
    }
    this.#byKey.delete(key);
    this.#byKey.set(key, outlet);
    return outlet.slot;
  }

  /** Lets go of what is no longer wanted, once the thread has been drawn. */
  sweepSoon(): void {
    if (this.#isSweepDue || (!this.#components && !this.#byKey.size)) return;
    this.#isSweepDue = true;
    queueMicrotask(() => {
      this.#isSweepDue = false;
      this.#sweep();
    });
  }

  clear(): void {
    for (const key of this.#byKey.keys()) this.#drop(key);
  }

  #sweep(): void {
    const panel = this.#panel();
    if (!panel.host.isConnected) return this.clear();
    const resting: string[] = [];
    for (const [key, { slot, message, isUsed }] of this.#byKey) {
      slot.classList.remove('arriving');
      if (slot.isConnected) continue;
      if (!this.#components || panel.rowOf(message.id) || this.#isGone(message)) this.#drop(key);
      else if (!isUsed) resting.push(key);
    }
    for (const key of resting.slice(0, -MAX_RESTING)) this.#drop(key);
  }

  #isGone(message: Message): boolean {
    const { $messages, $earlier } = this.#panel().store;
    const now = findAgain($messages.get(), message);
    return message.depth >= $earlier.get() && (!now || !!now.deleted);
  }

  #drop(key: string): void {
    this.#byKey.get(key)?.destroy();
    this.#byKey.delete(key);
  }
}
