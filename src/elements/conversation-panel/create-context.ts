import type { LitElement } from 'lit';
import type { Translate } from '../../language/index.js';
import { isFromOrigins } from '../../markdown/image-origins/index.js';
import type { Panel } from '../../setup/index.js';
import type { ConversationStore } from '../../store/index.js';
import { attempt } from '../shared/attempt.js';
import { openDialog } from '../shared/dialog.js';
import { $fences } from '../shared/fences.js';
import { toggleMenu } from '../shared/menu.js';
import { say } from './announcer.js';
import { Outlets } from './components/outlets.js';
import { holdDraft, sendDraft } from './draft.js';
import { explain } from './explain.js';
import type { PanelContext } from './panel-context.js';
import { renderPlace } from './places/views.js';
import { Pacer } from './thread/pacer.js';
import type { Thread } from './thread/thread.js';
import { viewNamed } from './view.js';

interface Shell {
  host: LitElement & { store: ConversationStore; imageOrigins?: string | null; view?: string | null };
  read: Panel['read'];
  translator(): Translate;
  /** There from the first render on. */
  thread(): Thread;
}

/** Its functions need no `this`, so that a view can take them apart. */
export function createPanelContext({ host, read, translator, thread }: Shell): PanelContext {
  const panel: PanelContext = {
    host,
    read,
    toggleMenu,
    outlets: new Outlets(() => panel),
    // Scrolling during a frame would cost another, for the scroll event. Before it, text and event share one.
    pacer: new Pacer(() => thread().window.handleResize()),
    get store() {
      return host.store;
    },
    get view() {
      return viewNamed(host.view) ?? 'full';
    },
    get t() {
      return translator();
    },
    get root() {
      return host.renderRoot as ShadowRoot;
    },
    get composer() {
      return panel.root.querySelector<HTMLTextAreaElement>('.field textarea') ?? document.createElement('textarea');
    },
    get fences() {
      return $fences.get();
    },
    requestUpdate: () => host.requestUpdate(),
    redrawMessage: (id) => (id ? thread().rowOf(id) : thread())?.redraw(),
    explain: (failure) => explain(panel, failure),
    show: (place, subject) => renderPlace(panel, place, subject),
    announce: (text) => say(text, panel),
    openDialog: (options) => openDialog(panel, options),
    imageOrigins: () => host.imageOrigins ?? '',
    allowsImage: (url) => isFromOrigins(url, panel.imageOrigins()),
    holdDraft: (work) => holdDraft(host.store, work),
    sendDraft: () => sendDraft(panel),
    follow: () => thread().follow(),
    reveal: (depth, locate) => thread().window.reveal(depth, locate),
    rowOf: (messageId) => thread().rowOf(messageId)?.element,
    focusThread: () => thread().focus(),
    attempt: (action) => attempt(host.store, action),
  };
  return panel;
}
