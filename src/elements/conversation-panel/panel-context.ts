import type { Extension, Panel } from '../../setup/index.js';
import type { Outlets } from './components/outlets.js';
import type { Pacer } from './thread/pacer.js';

/** What the panel's own pieces may ask of it, besides what any extension may. */
export interface PanelContext extends Panel {
  readonly outlets: Outlets;
  readonly pacer: Pacer;
  readonly fences: Extension['fences'];
  /** The origins whose images the page lets load without a click. */
  imageOrigins(): string;
}
