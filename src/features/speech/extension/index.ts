// This folder uses only what the package exports, as an extension from outside would.
import { html, nothing } from 'lit';
import type { Extension, Panel } from '../../../setup/index.js';
import { ICONS, renderToggle, styles } from './controls.js';
import { Dictation } from './dictation.js';
import { mayRead, Reader } from './reader.js';
import { translations, words } from './words.js';

export interface SpeechOptions {
  /** Offers to read replies aloud. With `'auto'`, new replies are read until the person turns that off. */
  readAloud?: boolean | 'auto';
  /** Offers to write a message by voice. */
  dictation?: boolean;
  /** The name of a voice, or of several to try in order, by an agent's id or name. */
  voices?: Readonly<Record<string, string | readonly string[]>>;
}

/** Each of the two is absent where the page has not asked for it, or the browser cannot do it. */
interface Session {
  reader?: Reader;
  dictation?: Dictation;
}

export function createSpeech({ readAloud, dictation, voices = {} }: SpeechOptions = {}): Extension {
  if (readAloud === undefined && dictation === undefined) {
    throw new TypeError('Say what loadSpeech should offer, as in { readAloud: true, dictation: true }.');
  }
  const sessions = new WeakMap<Panel, Session>();

  function sessionOf(panel: Panel): Session {
    const session = sessions.get(panel) ?? {
      reader: readAloud && Reader.isSupported ? new Reader(panel, voices, readAloud === 'auto') : undefined,
      dictation: dictation && Dictation.isSupported ? new Dictation(panel) : undefined,
    };
    sessions.set(panel, session);
    return session;
  }

  return {
    name: 'speech',
    strings: translations,
    styles,
    connect(panel, signal) {
      const { reader, dictation } = sessionOf(panel);
      signal.addEventListener('abort', () => {
        reader?.release();
        dictation?.cancel();
      });
      panel.requestUpdate();
    },
    messageActions(panel, message) {
      const { reader } = sessionOf(panel);
      if (!reader || !mayRead(message, panel)) return [];
      return reader.isReading(message)
        ? [{ label: panel.t(words.stopReading), run: () => reader.stop() }]
        : [{ label: panel.t(words.read), run: () => reader.readNow(message) }];
    },
    views: {
      controls: (panel) => renderControls(panel, sessionOf(panel)),
      tray(panel) {
        const heard = sessionOf(panel).dictation?.heard;
        return heard && html`<small part="dictated" dir="auto">${heard}</small>`;
      },
    },
  };
}

function renderControls(panel: Panel, { reader, dictation }: Session): unknown {
  const { store, read, t } = panel;
  // This view is drawn again when the panel gets another store, or its thread changes.
  if (panel.host.isConnected) reader?.keepUp(read(store.$messages));
  const isClosed = !!read(store.$refusals).send;
  if (isClosed || dictation?.store !== store) dictation?.cancel();

  const speaker =
    reader &&
    renderToggle({
      part: 'read-aloud',
      label: t(words.readReplies),
      icon: reader.isOn ? ICONS.sound : ICONS.silence,
      pressed: reader.isOn,
      toggle: () => reader.toggle(),
    });
  const microphone =
    dictation &&
    !isClosed &&
    renderToggle({
      part: 'dictate',
      label: t(words.dictate),
      icon: ICONS.microphone,
      pressed: dictation.isOn,
      toggle() {
        // The microphone would hear the reply.
        reader?.stop();
        dictation.toggle();
      },
    });
  if (reader) reader.isHeld = !!dictation?.isOn;
  return html`${speaker || nothing}${microphone || nothing}`;
}
