/** Safari ends a composition before the Enter that confirms it, which then has only this code to tell it apart. */
const IME_KEY_CODE = 229;

/** Whether the key belongs to an input method. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}

/** An on-screen keyboard has no Shift+Enter, and opens whenever the field takes the focus. */
export function hasTouchKeyboard(): boolean {
  return matchMedia('(pointer: coarse)').matches;
}
