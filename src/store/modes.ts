import type { ReadableAtom } from 'nanostores';
import {
  BUILT_IN_MODES,
  checkModeName,
  checkModeSettings,
  roundRobin,
  type Agent,
  type ChatModeHandler,
  type ChatModeIntent,
  type ModeLookup,
  type SettingsByMode,
} from '../core/index.js';
import { debate, decide } from './deciding-modes.js';
import { Registry } from './registry.js';

const modes = new Registry([...BUILT_IN_MODES, decide, debate].map((mode) => [mode.name, mode]));

/** The modes that every conversation on the page can use. */
export const $chatModes: ReadableAtom<readonly ChatModeHandler[]> = modes.$values;

/** Adds a mode, or replaces the one with its name. Returns a function that undoes that. */
export function registerChatMode(mode: ChatModeHandler): () => void {
  if (!mode.name || typeof mode.handleConversationProgression !== 'function') {
    throw new TypeError('A chat mode needs a name and handleConversationProgression().');
  }
  return modes.add([[mode.name, mode]]);
}

export function checkMode(name: string): void {
  const refusal = checkModeName($chatModes.get(), name);
  if (refusal) throw new RangeError(refusal.error);
}

export function checkSettingsByMode(given: SettingsByMode = {}): void {
  for (const [mode, settings] of Object.entries(given)) {
    const refusal = checkModeSettings($chatModes.get(), { mode, settings });
    if (refusal) throw new RangeError(refusal.error);
  }
}

const PURE_METHODS = ['handleConversationProgression', 'handleAgentAdded', 'handleAgentRemoved', 'endsRound'] as const;

const FACTS = ['parallel', 'chaired', 'allTakePart', 'readsReplies', 'transfers', 'instructions', 'settings'] as const;

type PureMethod = (agents: readonly Agent[], ...rest: never[]) => unknown;

/** Looks modes up for one store. Where a mode throws or returns no intent, round robin answers in its place. */
export function guardedModes(onFault: (error: unknown, modeName: string) => void): ModeLookup {
  const guarded = new WeakMap<ChatModeHandler, ChatModeHandler>();

  /** `loaded` is what the mode's `load` brought. Either may be a class instance. */
  function guard(mode: ChatModeHandler, loaded?: Partial<ChatModeHandler>): ChatModeHandler {
    const ownerOf = (member: keyof ChatModeHandler): Partial<ChatModeHandler> => (loaded?.[member] ? loaded : mode);
    const methods = PURE_METHODS.filter((method) => ownerOf(method)[method]).map((method) => {
      const safely = (agents: readonly Agent[], ...rest: never[]): unknown => {
        try {
          const answer = (ownerOf(method)[method] as PureMethod).call(ownerOf(method), [...agents], ...rest);
          if (method === 'endsRound') return answer;
          const { toEnable, toDisable } = answer as ChatModeIntent;
          return { toEnable: [...toEnable], toDisable: [...toDisable] };
        } catch (error) {
          onFault(error, mode.name);
          return (roundRobin[method] as PureMethod)(agents, ...rest);
        }
      };
      return [method, safely];
    });
    let loading: Promise<unknown> | undefined;
    const load = async (): Promise<unknown> => guarded.set(mode, guard(mode, (await mode.load?.()) ?? {}));
    return {
      name: mode.name,
      ...Object.fromEntries(FACTS.map((fact) => [fact, ownerOf(fact)[fact]])),
      planTurn: ownerOf('planTurn').planTurn?.bind(ownerOf('planTurn')),
      load: mode.load && !loaded ? () => (loading ??= load().finally(() => (loading = undefined))) : undefined,
      ...Object.fromEntries(methods),
    };
  }

  return (name) => {
    const mode = modes.find(name) ?? roundRobin;
    const safe = guarded.get(mode) ?? guard(mode);
    guarded.set(mode, safe);
    return safe;
  };
}
