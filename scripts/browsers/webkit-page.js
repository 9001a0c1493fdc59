/** WebDriver's codes for the keys that are not characters. */
const KEYS = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Alt: '\uE00A',
  Escape: '\uE00C',
  Space: '\uE00D',
  PageUp: '\uE00E',
  PageDown: '\uE00F',
  End: '\uE010',
  Home: '\uE011',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
  Delete: '\uE017',
  Meta: '\uE03D',
};
const BUTTONS = ['left', 'middle', 'right'];

const keyDown = (key) => ({ type: 'keyDown', value: KEYS[key] ?? key });
const keyUp = (key) => ({ type: 'keyUp', value: KEYS[key] ?? key });
const keyPress = (key) => [keyDown(key), keyUp(key)];
const pointerMove = (x, y) => ({ type: 'pointerMove', x, y, duration: 0 });
const pointerDown = ({ button = 'left' } = {}) => ({ type: 'pointerDown', button: BUTTONS.indexOf(button) });
const pointerUp = ({ button = 'left' } = {}) => ({ type: 'pointerUp', button: BUTTONS.indexOf(button) });

/** The part of Puppeteer's `Page` that our tests use, on top of a WebDriver session. */
export function webKitPage({ send }) {
  const perform = (type, actions) => send('POST', '/actions', { actions: [{ type, id: type, actions }] });
  return {
    goto: (url) => send('POST', '/url', { url }),
    url: () => send('GET', '/url'),
    evaluate: (run, ...args) => send('POST', '/execute/sync', { script: `return (${run})(...arguments)`, args }),
    keyboard: {
      type: (text) => perform('key', [...text].flatMap(keyPress)),
      press: (key) => perform('key', keyPress(key)),
      down: (key) => perform('key', [keyDown(key)]),
      up: (key) => perform('key', [keyUp(key)]),
    },
    mouse: {
      move: (x, y) => perform('pointer', [pointerMove(x, y)]),
      click: (x, y, options) => perform('pointer', [pointerMove(x, y), pointerDown(options), pointerUp(options)]),
      down: (options) => perform('pointer', [pointerDown(options)]),
      up: (options) => perform('pointer', [pointerUp(options)]),
      reset: () => send('DELETE', '/actions'),
    },
  };
}
