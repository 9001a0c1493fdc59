export type { Action, ActionList, AttachmentReader, Extension, ReadOptions, View } from './extension.js';
export type { Content, DialogOptions, MenuItem, Panel, PanelView, Places } from './panel.js';
export { $extensions, containedIn, registerExtension, registerFirst, reportFault } from './registry.js';
export type { Frame, Roster, Surface } from './shells.js';
export { VIEWS } from './panel.js';
export { isTag } from './check.js';
