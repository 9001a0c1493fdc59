import type { LitElement } from 'lit';

/** An entry that moves up the list, or is deleted in another tab, would drop the focus on the page's body. */
export function keepFocus(list: LitElement): void {
  const root = list.renderRoot as ShadowRoot;
  let focused: HTMLElement | null;
  list.addController({
    hostUpdate: () => (focused = root.activeElement as HTMLElement | null),
    hostUpdated() {
      if (!focused || root.activeElement) return;
      (focused.isConnected ? focused : root.querySelector<HTMLElement>('[part=new]'))?.focus();
    },
  });
}
