import { OnDemand } from '../../loading/index.js';
import type { Extension } from '../../setup/index.js';
import type { SpeechOptions } from './extension/index.js';

export type { SpeechOptions };

const speech = new OnDemand(() => import('./extension/index.js'));

/** Fetches the extension that reads replies aloud and takes dictation. Pass it to `registerExtension`. */
export async function loadSpeech(options: SpeechOptions): Promise<Extension> {
  return (await speech.require()).createSpeech(options);
}
