import { failureOf } from '../../core/index.js';
import {
  containedIn,
  reportFault,
  type Action,
  type ActionList,
  type Extension,
  type MenuItem,
  type Surface,
} from '../../setup/index.js';
import { addStyles } from './extension-styles.js';
import { extensionsIn } from './extensions-in.js';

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

/** An action that is ready to be chosen. */
export type Entry = MenuItem & Pick<Action, 'destructive' | 'icon'>;

/** What all extensions offer now, in the order of the menu. */
export function entriesOf<About extends unknown[], Shell extends Surface>(
  shell: Shell,
  menu: Menu<About, Shell>,
): Entry[] {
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
  const itemsOf = (extension: Extension): Entry[] =>
    actionsOf(extension, shell, menu).map((action) => ({
      ...action,
      choose: () => shell.attempt(() => run(extension, action)),
    }));

  return extensionsIn(shell)
    .flatMap((extension) => containedIn(extension, () => itemsOf(extension)) ?? [])
    .sort((first, second) => Number(!!first.destructive) - Number(!!second.destructive));
}

export function hasActions<About extends unknown[], Shell extends Surface>(
  shell: Shell,
  menu: Menu<About, Shell>,
): boolean {
  return extensionsIn(shell).some((extension) =>
    containedIn(extension, () => actionsOf(extension, shell, menu).length),
  );
}

/** Opens or closes the menu of the button that was clicked. */
export function toggleActions<About extends unknown[], Shell extends Surface>(
  shell: Shell,
  event: Pick<Event, 'currentTarget'>,
  menu: Menu<About, Shell>,
): void {
  shell.toggleMenu(event.currentTarget as HTMLButtonElement, menu.label, entriesOf(shell, menu));
}
