import type { Extension } from '../setup/index.js';
import { agentEditing } from './agent-editing/index.js';
import { asides } from './asides/index.js';
import { attachments } from './attachments/index.js';
import { briefing } from './briefing/index.js';
import { clearing } from './clearing/index.js';
import { debateCommands } from './debate-commands/index.js';
import { decisions } from './decisions/index.js';
import { details } from './details/index.js';
import { forms } from './forms/index.js';
import { greeting } from './greeting/index.js';
import { launcher } from './launcher/index.js';
import { mentions } from './mentions/index.js';
import { messageActions } from './message-actions/index.js';
import { moderation } from './moderation/index.js';
import { pageActions } from './page-actions/index.js';
import { phases } from './phases/index.js';
import { ratings } from './ratings/index.js';
import { reasoning } from './reasoning/index.js';
import { runs } from './runs/index.js';
import { search } from './search/index.js';
import { sources } from './sources/index.js';
import { staff } from './staff/index.js';
import { summaries } from './summaries/index.js';
import { team } from './team/index.js';
import { tools } from './tools/index.js';
import { transfer } from './transfer/index.js';
import { versions } from './versions/index.js';
import { whispers } from './whispers/index.js';

/** In the order of their entries in menus, and of their views in each place. */
export const BUILT_IN_FEATURES: readonly Extension[] = [
  greeting,
  reasoning,
  tools,
  forms,
  team,
  staff,
  sources,
  asides,
  mentions,
  attachments,
  whispers,
  runs,
  summaries,
  debateCommands,
  moderation,
  phases,
  decisions,
  messageActions,
  versions,
  briefing,
  pageActions,
  ratings,
  search,
  details,
  transfer,
  clearing,
  agentEditing,
  launcher,
];
