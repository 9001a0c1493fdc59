import { describe, expect, it } from 'vitest';
import { CHAT_PROTOCOLS } from './support/protocols.js';
import { respond } from './support/respond.js';
import { replay } from './support/wire.js';

const { create, text, end } = CHAT_PROTOCOLS.openai;
const unchanged = (reply) => [reply, '', reply];

describe('reasoning tags in the text', () => {
  it.each([
    ['<think>Hm 🤔</think>Yes.', 'Hm 🤔', 'Yes.'],
    ['\n<think>\n\n</think>\n\nYes.', '', 'Yes.'],
    ['<thought>a < b, </b></thought> Yes.', 'a < b, </b>', 'Yes.'],
    ['<think>Never closed </thi', 'Never closed </thi', ''],
    ['<think>Hm</think>Write <think> and </think>.', 'Hm', 'Write <think> and </think>.'],
    ['The template opened it.\n</think>\n\nYes.', 'The template opened it.', 'Yes.'],
    ['I should weigh both.</think>Take the train.', 'I should weigh both.', 'Take the train.'],
    ['I should weigh both.</think>\nTake the train.', 'I should weigh both.', 'Take the train.'],
    ['I should weigh both.\n</think> Take the train.', 'I should weigh both.', 'Take the train.'],
    ['両方を考える。</think>電車で。', '両方を考える。', '電車で。'],
    ['Nothing follows.</think>', 'Nothing follows.', ''],
    unchanged('The model then writes </think> and answers.'),
    unchanged('It ends with "</think>".'),
    unchanged('Like this:\n\n    </think>\n\nSee?'),
    unchanged('<thin ice>'),
    unchanged('<th'),
    unchanged('  indented'),
    unchanged('It ends with `</think>` there.'),
    unchanged('```\n</think>\n```'),
    unchanged('Models write\n<think>\nthis\n</think>\nfirst.'),
  ])('%j reads the same wherever it is split', async (reply, reasoning, answer) => {
    const letters = [...reply];
    const splits = letters.map((_, at) => [letters.slice(0, at).join(''), letters.slice(at).join('')]);
    for (const pieces of [letters, ...splits]) {
      const fetch = replay([...pieces.map(text), end]);
      expect(await respond(create({ endpoint: 'http://localhost', fetch }))).toMatchObject({ reasoning, text: answer });
    }
  });
});
