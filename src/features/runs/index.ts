import type { Extension } from '../../setup/index.js';
import { runActions } from './menu.js';
import { renderRunBar, renderRunEnd } from './progress.js';
import { styles } from './styles.js';

/** Lets the agents go on by themselves, within limits. */
export const runs: Extension = {
  name: 'runs',
  shownIn: ['full'],
  styles,
  runActions,
  views: { bar: renderRunBar, threadEnd: renderRunEnd },
};
