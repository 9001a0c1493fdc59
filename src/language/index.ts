export { $registeredStrings, registerStrings, type StringsByLanguage } from './registered-strings.js';
export {
  isolate,
  plural,
  type Counted,
  type PluralForms,
  type Strings,
  type Translate,
  type Value,
} from './translate.js';
export { fill } from './translator.js';
export { languageFileFor, translatorFor } from './languages.js';
