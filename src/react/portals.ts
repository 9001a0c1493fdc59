import { atom, type WritableAtom } from 'nanostores';
import { Component, createElement, memo, Suspense, useMemo, useState, type ComponentType, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import type { Chosen, ComponentPlace, ComponentProps, ComponentsOf, HostComponents, Mount } from '../elements/index.js';
import { useAtom } from './hooks.js';

/** React components for a tool's result, a data part, a message's footer or a whole message. */
export type Components = ComponentsOf<{ [Place in ComponentPlace]: ComponentType<ComponentProps[Place]> }>;

type AnyComponent = ComponentType<object>;

interface Portal {
  id: number;
  /** Where its component stands in `Components`, such as `tools.weather`. */
  path: string;
  container: HTMLElement;
  $props: WritableAtom<object>;
}

/** The containers that the panel has asked to have filled. */
class Portals {
  readonly $all = atom<readonly Portal[]>([]);
  /** The panel keeps a component for as long as it is given the same function. */
  readonly #mounts = new Map<string, Mount<object>>();
  #count = 0;

  mountFor(path: string): Mount<object> {
    const mount = this.#mounts.get(path) ?? ((container, props) => this.#open(path, container, props));
    this.#mounts.set(path, mount);
    return mount;
  }

  #open(path: string, container: HTMLElement, props: object): ReturnType<Mount<object>> {
    const portal = { id: this.#count++, path, container, $props: atom(props) };
    this.$all.set([...this.$all.get(), portal]);
    return {
      update: (next) => portal.$props.set(next),
      destroy: () => this.$all.set(this.$all.get().filter((other) => other !== portal)),
    };
  }
}

/** A component is given what a model wrote, and one that throws at it must not take the app down. React logs why. */
class Contained extends Component<{ given: object; children: ReactNode }, { given?: object; hasFailed?: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): object {
    return { hasFailed: true };
  }

  /** Other props get another try. */
  static getDerivedStateFromProps({ given }: { given: object }, state: { given?: object }): object | null {
    return given === state.given ? null : { given, hasFailed: false };
  }

  override render(): ReactNode {
    return this.state.hasFailed ? null : this.props.children;
  }
}

const PortalView = memo(function PortalView({ portal, component }: { portal: Portal; component: AnyComponent }) {
  const props = useAtom(portal.$props);
  const children = createElement(Suspense, null, createElement(component, props));
  return createPortal(createElement(Contained, { given: props, children }), portal.container);
});

function PortalList({ portals, byPath }: { portals: Portals; byPath: Map<string, AnyComponent> }): ReactNode {
  return useAtom(portals.$all).map((portal) => {
    const component = byPath.get(portal.path);
    return component && createElement(PortalView, { key: portal.id, portal, component });
  });
}

/** Gives what the element takes in place of `components`, and the portals that fill its containers. */
export function usePortals(components: Components | undefined): [HostComponents | undefined, ReactNode] {
  const [portals] = useState(() => new Portals());
  return useMemo(() => {
    if (!components) return [undefined, null];
    const byPath = new Map<string, AnyComponent>();
    const convert = (path: string, given: unknown): unknown => {
      if (!given) return undefined;
      const entry = given as Chosen<AnyComponent, object>;
      const { component, when } = 'component' in entry ? entry : { component: entry, when: undefined };
      byPath.set(path, component);
      return { component: portals.mountFor(path), when };
    };
    const convertAll = (field: string, byName: object = {}): object =>
      Object.fromEntries(Object.entries(byName).map(([name, entry]) => [name, convert(`${field}.${name}`, entry)]));
    const mounts = {
      ...components,
      tools: convertAll('tools', components.tools),
      parts: convertAll('parts', components.parts),
      footer: convert('footer', components.footer),
      message: convert('message', components.message),
    };
    return [mounts as HostComponents, createElement(PortalList, { portals, byPath })];
  }, [components, portals]);
}
