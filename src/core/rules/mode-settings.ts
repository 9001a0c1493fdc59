import { isSameJson } from '../json.js';
import type { Draft } from '../state.js';
import { noteTypist } from '../typed-settings.js';
import type { Json, ModeSettings, SettingsByMode } from '../types/index.js';
import { checkCount, checkEach, refuseIf, type Verdict } from './conditions.js';
import type { ChatModeHandler } from '../modes/mode.js';
import { CHOICE, type Kinds } from './kind.js';
import { checkModeName } from './roster.js';

/** As JSON, for one change. They are part of every write. */
const MAX_SETTINGS_LENGTH = 10_000;

export interface ModeSettingsEdits {
  /** `null` puts a setting back to its default. */
  'set-mode-settings': { mode: string; settings: ModeSettings };
}

function typeOf(value: Json | undefined): string {
  return Array.isArray(value) ? 'list' : typeof value;
}

export function checkModeSettings(
  modes: readonly ChatModeHandler[],
  { mode, settings }: ModeSettingsEdits['set-mode-settings'],
): Verdict {
  const handler = modes.find(({ name }) => name === mode);
  const defaults = handler?.settings ?? {};
  const given = Object.entries(settings).filter(([, value]) => value !== null);
  return (
    checkModeName(modes, mode) ??
    checkCount('mode-settings-too-large', JSON.stringify(settings).length, MAX_SETTINGS_LENGTH) ??
    checkEach(Object.entries(settings), ([name, value]) => {
      const fits = value === null || defaults[name] === null || typeOf(value) === typeOf(defaults[name]);
      return (
        refuseIf(!Object.hasOwn(defaults, name), 'mode-setting-unknown', { mode, name }) ??
        refuseIf(!fits, 'mode-setting-invalid', { name, example: JSON.stringify(defaults[name]) })
      );
    }) ??
    handler?.checkSettings?.({ ...defaults, ...Object.fromEntries(given) })
  );
}

export function setModeSettings({ head }: Draft, { mode, settings }: ModeSettingsEdits['set-mode-settings']): void {
  const before = head.modeSettings?.[mode] ?? {};
  const after = Object.fromEntries(Object.entries({ ...before, ...settings }).filter(([, value]) => value !== null));
  if (!isSameJson(before, after)) head.modeSettings = { ...head.modeSettings, [mode]: after };
}

/** Applies what the author has changed since they last gave settings, and leaves the person's changes alone. */
export function seedModeSettings(draft: Draft, given: SettingsByMode): void {
  const { head } = draft;
  const before = head.seed.modeSettings ?? {};
  if (isSameJson(before, given)) return;
  for (const mode of Object.keys({ ...before, ...given })) {
    const names = Object.keys({ ...before[mode], ...given[mode] });
    const edited = names.filter((name) => !isSameJson(before[mode]?.[name], given[mode]?.[name]));
    setModeSettings(draft, {
      mode,
      settings: Object.fromEntries(edited.map((name) => [name, given[mode]?.[name] ?? null])),
    });
  }
  head.seed = { ...head.seed, modeSettings: given };
}

export const modeSettingsKinds: Kinds<ModeSettingsEdits> = {
  'set-mode-settings': {
    ...CHOICE,
    needs: 'manage',
    control: 'turn-order',
    isLockable: true,
    check: ({ modes }, edit) => checkModeSettings(modes, edit),
    apply(draft, edit) {
      noteTypist(draft, { mode: edit.mode }, edit.settings);
      setModeSettings(draft, edit);
    },
  },
};
