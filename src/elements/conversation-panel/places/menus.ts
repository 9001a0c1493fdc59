import { failureOf } from '../../../core/index.js';
import { $extensions, containedIn, reportFault, type Action, type ActionList, type Extension, type MenuItem, type Panel } from '../../../setup/index.js';
import { addStyles } from './styles.js';

interface Menu<About extends unknown[]> {
  label: string;
  listOf(extension: Extension): ActionList<About> | undefined;
  /** Asked again when an entry is chosen, since a message may have grown while its menu was open. */
  about(): About;
}

/** Opens or closes the menu of the button that was clicked, with the entries of all extensions. */
export function toggleActions<About extends unknown[]>(panel: Panel, event: Event, menu: Menu<About>): void {
  const { t } = panel;
  const actionsOf = (extension: Extension): readonly Action<About>[] => {
    const list = menu.listOf(extension) ?? [];
    if (typeof list === 'function') return list(panel, ...menu.about());
    return list.map((action) => ({
      ...action,
      label: t(action.label),
      description: t(action.description),
      refusal: t(action.refusal),
    }));
  };
  const run = async (extension: Extension, action: Action<About>): Promise<void> => {
    addStyles(extension, panel);
    try {
      await action.run(panel, ...menu.about());
    } catch (error) {
      // A problem is for the person alone. Anything else is also news to the extension's author.
      if (!failureOf(error).problem) reportFault(extension, error);
      throw error;
    }
  };
  const itemsOf = (extension: Extension): (MenuItem & Pick<Action, 'destructive'>)[] =>
    actionsOf(extension).map((action) => ({ ...action, choose: () => panel.attempt(() => run(extension, action)) }));

  const items = $extensions.get().flatMap((extension) => containedIn(extension, () => itemsOf(extension)) ?? []);
  items.sort((first, second) => Number(!!first.destructive) - Number(!!second.destructive));
  panel.toggleMenu(event.currentTarget as HTMLButtonElement, menu.label, items);
}
