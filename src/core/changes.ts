import { amendmentKinds } from './rules/amendments.js';
import { annotationKinds } from './rules/annotations.js';
import { answerKinds } from './rules/answers.js';
import { backendKinds } from './rules/backend.js';
import { conversationKinds } from './rules/conversation.js';
import { erasureKinds } from './rules/erasure.js';
import { interruptionKinds } from './rules/interruptions.js';
import type { Traits } from './rules/kind.js';
import { modeSettingsKinds } from './rules/mode-settings.js';
import { phaseKinds } from './rules/phases.js';
import { requestKinds } from './rules/requests.js';
import { rosterKinds } from './rules/roster.js';
import { runKinds } from './rules/runs.js';
import { seedKinds } from './rules/seed.js';
import { sharingKinds } from './rules/sharing.js';
import { staffKinds } from './rules/staff.js';
import { turnKinds } from './rules/turns.js';
import { versionKinds } from './rules/versions.js';
import type { Stamp } from './state.js';

/** Every kind of change, with its rule and its traits. */
export const KINDS = {
  ...seedKinds,
  ...rosterKinds,
  ...modeSettingsKinds,
  ...conversationKinds,
  ...requestKinds,
  ...interruptionKinds,
  ...turnKinds,
  ...phaseKinds,
  ...backendKinds,
  ...answerKinds,
  ...sharingKinds,
  ...runKinds,
  ...versionKinds,
  ...amendmentKinds,
  ...annotationKinds,
  ...staffKinds,
  ...erasureKinds,
};

export type ChangeType = keyof typeof KINDS;

/** Edits are absolute ("enable Bo", not "flip Bo"), so that two people's do not cancel out. */
export type Edit = { [Type in ChangeType]: { type: Type } & Parameters<(typeof KINDS)[Type]['apply']>[1] }[ChangeType];

export type Change = Edit & Stamp;

export function traitsOf({ type }: { type: ChangeType }): Traits {
  return KINDS[type];
}
