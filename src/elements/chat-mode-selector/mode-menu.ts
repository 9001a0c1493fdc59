import type { Translate } from '../../language/translate.js';
import { $chatModes } from '../../store/index.js';
import type { ConversationStore } from '../../store/types.js';
import { toggleMenu } from '../shared/menu.js';
import { strings } from './strings.js';

export function toggleModeMenu(store: ConversationStore, button: HTMLButtonElement, t: Translate): void {
  const items = $chatModes.get().map(({ name, label = name, description }) => ({
    label: t(label),
    description: t(description),
    checked: name === store.$mode.get(),
    choose: () => store.setChatMode(name),
  }));
  toggleMenu(button, t(strings.menu), items);
}
