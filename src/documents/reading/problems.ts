import { defineProblems } from '../../core/index.js';

export const problems = defineProblems({
  'document-locked': 'It is protected by a password. Save a copy without one.',
  'document-without-text': 'It has no text that can be read, as with a scan. Run text recognition (OCR) on it first.',
  'document-damaged': 'It is damaged, and cannot be opened.',
  'document-old-word': 'It is in the old Word format. Save it as DOCX or PDF.',
  'document-too-many-pages': 'It has more than {count} pages.',
  'document-too-long': 'It holds too much text. Split it into smaller files.',
});
