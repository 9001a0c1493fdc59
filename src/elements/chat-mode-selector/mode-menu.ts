import type { Translate } from '../../language/index.js';
import { $chatModes, type ConversationStore } from '../../store/index.js';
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
