import { isObject } from '../../core/index.js';
import type { Extension } from './extension.js';
import { VIEWS, type Places } from './panel.js';

const PLACES = Object.keys({
  toolbar: true,
  empty: true,
  threadEnd: true,
  bar: true,
  tray: true,
  controls: true,
  status: true,
  divider: true,
  messageHeader: true,
  messageFooter: true,
  messageTools: true,
  waiting: true,
  reasoning: true,
  data: true,
  tool: true,
  sources: true,
  files: true,
} satisfies Record<keyof Places, true>);

type Test = (value: unknown) => boolean;

const isFunction: Test = (value) => typeof value === 'function';
const isText: Test = (value) => typeof value === 'string' && !!value.trim();
/** Whether it can be the tag of a custom element. */
export const isTag: Test = (value) => typeof value === 'string' && /^[a-z][^\s/>]*-[^\s/>]*$/i.test(value);
const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);
const having =
  (tests: Record<string, Test>): Test =>
  (value) =>
    isObject(value) && Object.entries(tests).every(([field, test]) => test(value[field]));
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const recordOf =
  (test: Test): Test =>
  (value) =>
    isObject(value) && Object.values(value).every(test);

const namesElement = having({ element: isTag });
const ACTIONS: [Test, string] = [
  (value) => isFunction(value) || listOf(having({ label: isText, run: isFunction }))(value),
  'a list of { label, run() }, or a function that returns one',
];

/** What each field has to pass, and how to say so. */
const SHAPES: Record<keyof Extension, [Test, string]> = {
  name: [isText, 'a text'],
  shownIn: [listOf((view) => VIEWS.some((known) => known === view)), `a list of some of: ${VIEWS.join(', ')}`],
  parts: [
    recordOf(having({ element: optional(isTag), toText: optional(isFunction) })),
    "an object such as { chart: { element: 'my-chart', toText() } }",
  ],
  fences: [recordOf(namesElement), "an object such as { mermaid: { element: 'my-diagram' } }"],
  modes: [
    listOf(having({ name: isText, handleConversationProgression: isFunction })),
    'a list of { name, handleConversationProgression() }',
  ],
  backends: [recordOf(isFunction), 'an object of functions that each return an adapter'],
  messageActions: ACTIONS,
  composerTools: ACTIONS,
  runActions: ACTIONS,
  conversationActions: ACTIONS,
  agentActions: ACTIONS,
  rosterControls: [isFunction, 'a function'],
  frame: [isFunction, 'a function'],
  fileReaders: [listOf(having({ accepts: isFunction, read: isFunction })), 'a list of { accepts(), read() }'],
  strings: [recordOf(isObject), "an object by language, such as { de: { Quote: 'Zitieren' } }"],
  views: [
    recordOf((view) => isFunction(view) || namesElement(view)),
    "an object of functions or { element: 'my-bar' }",
  ],
  styles: [(value) => typeof value === 'string' || having({ cssText: isText })(value), 'CSS text'],
  hides: [isFunction, 'a function'],
  connect: [isFunction, 'a function'],
};

const FIELDS = Object.keys(SHAPES) as (keyof Extension)[];

/** Throws for a mistake in an extension's shape, so that its author hears of it before a visitor does. */
export function checkExtension(extension: Extension): void {
  if (!having({ name: isText })(extension)) throw new TypeError('An extension needs a name.');
  const checkKeys = (object: object, known: string[], noun: string): void => {
    const stranger = Object.keys(object).find((key) => !known.includes(key));
    if (stranger === undefined) return;
    throw new TypeError(
      `Extension "${extension.name}": unknown ${noun} "${stranger}". Use one of: ${known.join(', ')}.`,
    );
  };
  checkKeys(extension, FIELDS, 'field');
  for (const field of FIELDS) {
    if (extension[field] === undefined) continue;
    const [test, shape] = SHAPES[field];
    if (!test(extension[field])) throw new TypeError(`Extension "${extension.name}": ${field} must be ${shape}.`);
  }
  checkKeys(extension.views ?? {}, PLACES, 'place');
}
