import type { Agent, Message } from '../../../core/index.js';

export type VoiceNames = Readonly<Record<string, string | readonly string[]>>;

/** Agents who have to share a voice differ in pitch. */
const PITCHES = [1, 0.75, 1.25, 0.6, 1.45, 0.88, 1.12];

const tidy = (name: string): string => name.trim().toLowerCase();
const languageOf = (tag: string): string | undefined => tidy(tag).split(/[-_]/)[0];

/** The voice that the page names for the author of `message`, or else one by the agent's seat. */
export function voiceFor(
  { agentId = '', name }: Message,
  { agents, names, lang }: { agents: readonly Agent[]; names: VoiceNames; lang: string },
): Pick<SpeechSynthesisUtterance, 'voice' | 'pitch' | 'lang'> {
  const all = speechSynthesis.getVoices();
  const wanted = Object.entries(names).find(([key]) => [agentId, name].map(tidy).includes(tidy(key)))?.[1] ?? [];
  const [named] = [wanted].flat().flatMap((each) => all.filter((voice) => tidy(voice.name) === tidy(each)));
  if (named) return { voice: named, pitch: 1, lang: named.lang };

  const fitting = all.filter((voice) => languageOf(voice.lang) === languageOf(lang));
  // The others send the text to the browser's maker.
  const onDevice = fitting.filter(({ localService }) => localService);
  const voices = onDevice.length ? onDevice : fitting;
  const seat = Math.max(
    0,
    agents.findIndex(({ id }) => id === agentId),
  );
  const pitch = PITCHES[Math.floor(seat / (voices.length || 1)) % PITCHES.length] ?? 1;
  return { voice: voices[seat % voices.length] ?? null, pitch, lang };
}
