import type { Extension } from '../../../setup/index.js';

export const words = {
  read: 'Read aloud',
  stopReading: 'Stop reading',
  readReplies: 'Read replies aloud',
  dictate: 'Dictate',
  code: 'Code block.',
  formula: 'formula',
  notRead: 'The browser could not read this aloud ({reason}).',
  microphoneRefused: 'Allow this page to use the microphone, then try again.',
  noMicrophone: 'No microphone was found.',
  nothingHeard: 'Nothing was heard.',
  notDictated: 'The browser could not take dictation ({reason}).',
};

type Name = keyof typeof words;

const byEnglish = (wordings: Record<Name, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(wordings).map(([name, wording]) => [words[name as Name], wording]));

/** Translated by a model. */
export const translations: Extension['strings'] = {
  ar: byEnglish({
    read: 'قراءة بصوت عالٍ',
    stopReading: 'إيقاف القراءة',
    readReplies: 'قراءة الردود بصوت عالٍ',
    dictate: 'إملاء',
    code: 'مقطع برمجي.',
    formula: 'معادلة',
    notRead: 'تعذّر على المتصفح قراءة هذا بصوت عالٍ ({reason}).',
    microphoneRefused: 'اسمح لهذه الصفحة باستخدام الميكروفون، ثم حاول مرة أخرى.',
    noMicrophone: 'لم يُعثر على ميكروفون.',
    nothingHeard: 'لم يُسمع شيء.',
    notDictated: 'تعذّر على المتصفح تلقّي الإملاء ({reason}).',
  }),
  de: byEnglish({
    read: 'Vorlesen',
    stopReading: 'Vorlesen beenden',
    readReplies: 'Antworten vorlesen',
    dictate: 'Diktieren',
    code: 'Codeblock.',
    formula: 'Formel',
    notRead: 'Der Browser konnte das nicht vorlesen ({reason}).',
    microphoneRefused: 'Erlaube dieser Seite das Mikrofon und versuche es dann noch einmal.',
    noMicrophone: 'Es wurde kein Mikrofon gefunden.',
    nothingHeard: 'Es war nichts zu hören.',
    notDictated: 'Der Browser konnte das Diktat nicht aufnehmen ({reason}).',
  }),
  ja: byEnglish({
    read: '読み上げる',
    stopReading: '読み上げを停止',
    readReplies: '返信を読み上げる',
    dictate: '音声入力',
    code: 'コードブロック。',
    formula: '数式',
    notRead: 'ブラウザで読み上げできませんでした（{reason}）。',
    microphoneRefused: 'このページにマイクの使用を許可してから、もう一度お試しください。',
    noMicrophone: 'マイクが見つかりません。',
    nothingHeard: '音声を聞き取れませんでした。',
    notDictated: 'ブラウザで音声入力できませんでした（{reason}）。',
  }),
};
