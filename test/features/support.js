import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { click, frames, middleOf, mount as mountPanel, textOf, until } from '../elements/conversation-panel/support.js';

export { click, frames, textOf, unmountAll, until } from '../elements/conversation-panel/support.js';

export const press = (key) => sendKeys({ press: key });
export const type = (text) => sendKeys({ type: text });

/** A panel, with the steps that a person takes in its menus and dialogs. */
export async function mount(options) {
  const view = await mountPanel(options);
  const { root, store, part, parts } = view;
  const all = (selector) => [...root.querySelectorAll(selector)];
  const item = (label) => until(() => all('[role=menuitem]').find((each) => textOf(each).startsWith(label)));
  const dialog = () => until(() => root.querySelector('dialog[open]'));
  const choose = async (opener, label) => {
    await click(opener);
    await click(await item(label));
    await frames(2);
  };
  /** Chooses from the menu of the message at `index`. */
  const act = async (index, label) => {
    const opener = parts('actions').at(index);
    opener.scrollIntoView({ block: 'nearest' });
    await sendMouse({ type: 'move', position: middleOf(opener) });
    await choose(opener, label);
  };
  const confirm = async () => {
    await click((await dialog()).querySelector('.primary'));
    await frames(2);
  };
  const transfer = (files, text) => {
    const data = new DataTransfer();
    for (const file of files) data.items.add(file);
    if (text) data.setData('text/plain', text);
    return data;
  };
  const init = { bubbles: true, cancelable: true, composed: true };
  /** Both tell whether the browser is left to handle the event. */
  const drop = (...files) =>
    part('thread').dispatchEvent(new DragEvent('drop', { ...init, dataTransfer: transfer(files) }));
  const paste = (files, text) => {
    // Firefox's constructor ignores `clipboardData`.
    const event = Object.defineProperty(new ClipboardEvent('paste', init), 'clipboardData', {
      value: transfer(files, text),
    });
    return part('composer').dispatchEvent(event);
  };
  const idle = () => until(() => !store.$floor.get().busy);
  const texts = (name) => parts(name).map(textOf);
  return { ...view, all, item, dialog, choose, act, confirm, drop, paste, idle, texts };
}

export async function picture(name = 'chart.png', fileType = 'image/png') {
  const canvas = new OffscreenCanvas(40, 20);
  canvas.getContext('2d').fillRect(0, 0, 40, 20);
  return new File([await canvas.convertToBlob()], name, { type: fileType });
}
