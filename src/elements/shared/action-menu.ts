import { failureOf } from '../../core/index.js';
import {
  $extensions,
  containedIn,
  reportFault,
  type Action,
  type ActionList,
  type Extension,
  type MenuItem,
  type Surface,
} from '../../setup/index.js';
import { addStyles } from './extension-styles.js';

export interface Menu<About extends unknown[], Shell extends Surface> {
  label: string;
  listOf(extension: Extension): ActionList<About, Shell> | undefined;
  /** Asked again when an entry is chosen, since a message may have grown while its menu was open. */
  about(): About;
}

function actionsOf<About extends unknown[], Shell extends Surface>(
  extension: Extension,
  shell: Shell,
  menu: Menu<About, Shell>,
): readonly Action<About, Shell>[] {
  const { t } = shell;
  const list = menu.listOf(extension) ?? [];
  if (typeof list === 'function') return list(shell, ...menu.about());
  return list.map((action) => ({
    ...action,
    label: t(action.label),
    description: t(action.description),
    refusal: t(action.refusal),
  }));
}

export function hasActions<About extends unknown[], Shell extends Surface>(
  shell: Shell,
  menu: Menu<About, Shell>,
): boolean {
  return $extensions.get().some((extension) => containedIn(extension, () => actionsOf(extension, shell, menu).length));
}

/** Opens or closes the menu of the button that was clicked, with the entries of all extensions. */
export function toggleActions<About extends unknown[], Shell extends Surface>(
  shell: Shell,
  event: Pick<Event, 'currentTarget'>,
  menu: Menu<About, Shell>,
): void {
  const run = async (extension: Extension, action: Action<About, Shell>): Promise<void> => {
    addStyles(extension, shell);
    try {
      await action.run(shell, ...menu.about());
    } catch (error) {
      // A problem is for the person alone. Anything else is also news to the extension's author.
      if (!failureOf(error).problem) reportFault(extension, error);
      throw error;
    }
  };
  const itemsOf = (extension: Extension): (MenuItem & Pick<Action, 'destructive'>)[] =>
    actionsOf(extension, shell, menu).map((action) => ({
      ...action,
      choose: () => shell.attempt(() => run(extension, action)),
    }));

  const items = $extensions.get().flatMap((extension) => containedIn(extension, () => itemsOf(extension)) ?? []);
  items.sort((first, second) => Number(!!first.destructive) - Number(!!second.destructive));
  shell.toggleMenu(event.currentTarget as HTMLButtonElement, menu.label, items);
}
