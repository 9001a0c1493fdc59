const fold = (option) => String(option).trim().replace(/\s+/g, ' ').toLowerCase();

function entriesIn(text) {
  const parse = (json, place) => {
    try {
      return JSON.parse(json);
    } catch (error) {
      throw new Error(`${place} is not JSON: ${error.message}`, { cause: error });
    }
  };
  // Trimming also takes off a byte order mark.
  if (text.trim().startsWith('['))
    return parse(text.trim(), 'The file').map((entry, index) => [entry, `Question ${index + 1}`]);
  const lines = text.split(/\r\n?|\n/).map((line, index) => [line.trim(), `Line ${index + 1}`]);
  return lines.filter(([line]) => line).map(([line, place]) => [parse(line, place), place]);
}

/** Reads a JSON list, or one object on each line. All of it is checked before anything is paid for. */
export function readQuestions(text) {
  const questions = entriesIn(text).map(([entry, place]) => {
    const { question, options, answer } = entry ?? {};
    if (typeof question !== 'string' || !question.trim()) throw new Error(`${place} needs a "question".`);
    if (!Array.isArray(options) || new Set(options.map(fold)).size < 2)
      throw new Error(`${place} needs at least two different "options".`);
    if (!options.map(fold).includes(fold(answer)))
      throw new Error(`${place} needs an "answer" that is one of its options.`);
    return {
      question,
      options: options.map(String),
      isRight: (choice) => choice !== null && fold(choice) === fold(answer),
    };
  });
  if (questions.length === 0) throw new Error('The file has no questions.');
  return questions;
}
