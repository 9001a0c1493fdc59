const POLL_MS = 50;
const ATTEMPTS = 100;

/** Waits for a control in the shadow root of the story's element, since menus and dialogs load on first use. */
export async function find(canvas: HTMLElement, selector: string, text = ''): Promise<HTMLElement> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const root = [...canvas.querySelectorAll('*')].find(({ shadowRoot }) => shadowRoot)?.shadowRoot;
    const match = [...(root?.querySelectorAll<HTMLElement>(selector) ?? [])].findLast(({ textContent }) =>
      textContent?.includes(text),
    );
    if (match) return match;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  throw new Error(`The story shows no ${selector} ${text}`);
}

/** A `play` function that presses the button with this part name, and then the entry that has these words. */
export function pressing(part: string, entry?: string): (context: { canvasElement: HTMLElement }) => Promise<void> {
  return async ({ canvasElement }) => {
    (await find(canvasElement, `[part=${part}]`)).click();
    if (entry) (await find(canvasElement, '[part=menu] button', entry)).click();
  };
}
