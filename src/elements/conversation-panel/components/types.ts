import type { Json, Message, ToolPart } from '../../../core/index.js';

/** What a component gets, by the place where it stands. */
export interface ComponentProps {
  /** Under a call that has its result, which is `call.output`. */
  tool: { call: ToolPart; message: Message };
  part: { data: Json; message: Message };
  footer: { message: Message };
  /** While a reply streams, its `text` and `parts` grow. */
  message: { message: Message };
}

export type ComponentPlace = keyof ComponentProps;

export interface Mounted<Props> {
  update?(props: Props): void;
  destroy?(): void;
}

/** Draws into `container`, which is in the page's own DOM. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- A component that never changes returns nothing.
export type Mount<Props> = (container: HTMLElement, props: Props) => Mounted<Props> | void;

/** A function, or the tag of a custom element, which gets the props as properties. */
export type HostComponent<Props> = Mount<Props> | string;

/** With `when`, the component is used only where that returns true. */
export type Chosen<Component, Props> = Component | { component: Component; when(props: Props): boolean };

/** The host's components in one framework's terms. `By` has the type of a component for each place. */
export interface ComponentsOf<By extends Record<ComponentPlace, unknown>> {
  /** By the name of the tool. */
  tools?: Readonly<Record<string, Chosen<By['tool'], ComponentProps['tool']> | undefined>>;
  /** By the name of the data part. */
  parts?: Readonly<Record<string, Chosen<By['part'], ComponentProps['part']> | undefined>>;
  footer?: Chosen<By['footer'], ComponentProps['footer']>;
  /** In place of all that the panel shows of a message. */
  message?: Chosen<By['message'], ComponentProps['message']>;
}

export type HostComponents = ComponentsOf<{ [Place in ComponentPlace]: HostComponent<ComponentProps[Place]> }>;
