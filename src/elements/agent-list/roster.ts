import type { LitElement } from 'lit';
import { coreProblems, traitsOf } from '../../core/index.js';
import type { Translate } from '../../language/index.js';
import type { Panel, Roster } from '../../setup/index.js';
import type { ConversationStore } from '../../store/index.js';
import { attempt } from '../shared/attempt.js';
import { openDialog } from '../shared/dialog.js';
import { toggleMenu } from '../shared/menu.js';
import { strings } from './strings.js';

interface Shell {
  host: LitElement & { store: ConversationStore; locked?: boolean };
  read: Panel['read'];
  translator(): Translate;
}

/** What the list offers to extensions. Its functions need no `this`. */
export function createRoster({ host, read, translator }: Shell): Roster {
  const roster: Roster = {
    toggleMenu,
    get store() {
      return host.store;
    },
    get t() {
      return translator();
    },
    get root() {
      return host.renderRoot as ShadowRoot;
    },
    attempt: (action) => attempt(host.store, action),
    openDialog: (options) => openDialog(roster, options),
    announce(text) {
      (roster.root.querySelector('.bar > [role=status]') as Element).textContent = text;
    },
    refusalOf: (type) =>
      host.locked && traitsOf({ type }).isLockable ? coreProblems.failure('locked') : read(host.store.$refusals)[type],
    moveAgent(id, index) {
      const agents = host.store.$agents.get();
      const agent = agents.find((agent) => agent.id === id);
      if (!agent || !agents[index] || roster.refusalOf('move')) return;
      void roster.attempt(() => {
        host.store.moveAgent(id, index);
        roster.announce(roster.t(strings.moved, agent.name, index + 1, agents.length));
      });
    },
  };
  return roster;
}
