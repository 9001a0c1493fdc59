import { defineProblems } from '../../core/index.js';

export const problems = defineProblems({
  'import-too-large': 'The file is too large: {size} MB. The limit is {limit} MB.',
  'import-not-json': 'Nothing was imported. The file is not JSON ({detail}). Choose a JSON export.',
  'import-not-an-export': 'Nothing was imported. The file is not an exported conversation: its type is not "{type}".',
  'import-newer-format':
    'Nothing was imported. The file has format {format}, from a newer version. This one reads up to format {known}.',
  'import-too-nested': 'Nothing was imported. The file is nested too deeply. The limit is {count} levels.',
  'import-unknown-mode': 'Nothing was imported. mode is wrong: this page has only {modes}.',
  'import-field-missing': 'Nothing was imported. {field} is missing.',
  'import-field-wrong': 'Nothing was imported. {field} is wrong: {detail}.',
});
