import { $chatModes } from '../../store/index.js';
import type { ConversationStore } from '../../store/types.js';
import { toggleMenu } from '../shared/menu.js';
import { strings } from './strings.js';

export function toggleModeMenu(store: ConversationStore, button: HTMLButtonElement): void {
  const items = $chatModes.get().map(({ name, label = name, description }) => ({
    label,
    description,
    checked: name === store.$mode.get(),
    choose: () => store.setChatMode(name),
  }));
  toggleMenu(button, strings.menu, items);
}
