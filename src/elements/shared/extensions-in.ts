import { $extensions, type Extension, type Panel, type Surface } from '../../setup/index.js';

/** The extensions that have a part in a shell's view. Only a panel has others than the full one. */
export function extensionsIn({ view = 'full' }: Surface & Partial<Pick<Panel, 'view'>>): Extension[] {
  return $extensions.get().filter(({ shownIn }) => shownIn?.includes(view) ?? true);
}
