import { council } from './council.js';
import { handoff } from './handoff.js';
import { manual } from './manual.js';
import type { ChatModeHandler } from './mode.js';
import { moderatedMode } from './moderated.js';
import { roundRobin } from './round-robin.js';
import { team } from './team.js';

export const BUILT_IN_MODES: readonly ChatModeHandler[] = [roundRobin, manual, handoff, moderatedMode(), council, team];
