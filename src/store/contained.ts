/** Runs the page's code. What it throws is reported, and does not reach the conversation. */
export function contained(run: () => void): void {
  try {
    run();
  } catch (error) {
    console.error(error);
  }
}
