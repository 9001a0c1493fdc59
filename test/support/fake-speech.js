/** Puts stand-ins for the Web Speech API in a page. It refers to nothing outside, so that it can be sent to one. */
export function fakeSpeech(voices = []) {
  const fake = { spoken: [], recognitions: [], isHeld: false, current: undefined };
  const synthesis = {
    getVoices: () => voices,
    speak(utterance) {
      fake.spoken.push((fake.current = utterance));
      if (!fake.isHeld) setTimeout(utterance.onend);
    },
    cancel() {
      fake.current?.onerror({ error: 'interrupted' });
      fake.current = undefined;
    },
  };
  class Utterance {
    onend = null;
    constructor(text) {
      this.text = text;
    }
  }
  class Recognition {
    results = [];
    start() {
      this.isOpen = true;
      fake.recognitions.push(this);
    }
    stop() {
      this.isOpen = false;
      this.onend?.();
    }
    abort() {
      this.stop();
    }
    hear(transcript, isFinal = true) {
      const settled = this.results.filter((result) => result.isFinal);
      this.results = [...settled, Object.assign([{ transcript }], { isFinal })];
      this.onresult?.({ results: this.results, resultIndex: settled.length });
    }
  }
  const globals = { speechSynthesis: synthesis, SpeechSynthesisUtterance: Utterance, SpeechRecognition: Recognition };
  for (const [name, value] of Object.entries({ ...globals, fakeSpeech: fake })) {
    Object.defineProperty(globalThis, name, { value, configurable: true });
  }
  return fake;
}
