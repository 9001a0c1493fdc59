import type { ReactiveController, ReactiveElement } from 'lit';
import { atom, type ReadableAtom } from 'nanostores';

const $byPanel = atom<ReadonlyMap<Element, string>>(new Map());

/** The panels that stand outside any `<agent-roundtable>`, with the name of the conversation that each shows. */
export const $panelsApart: ReadableAtom<ReadonlyMap<Element, string>> = $byPanel;

/** Keeps a panel among `$panelsApart` while it is on the page and `nameOf` gives a name. */
export function countAsApart(panel: ReactiveElement, nameOf: () => string | undefined): ReactiveController {
  const note = (): void => {
    const name = (panel.isConnected && nameOf()) || undefined;
    if (name === $byPanel.get().get(panel)) return;
    const others = [...$byPanel.get()].filter(([other]) => other !== panel);
    $byPanel.set(new Map(name ? [...others, [panel, name]] : others));
  };
  return { hostConnected: note, hostUpdated: note, hostDisconnected: note };
}
