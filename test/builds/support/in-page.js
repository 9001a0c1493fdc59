// Runs first in each page. It keeps what went wrong, and finds elements across shadow roots.
window.faults = [];
addEventListener('error', ({ message }) => window.faults.push(message));
addEventListener('unhandledrejection', ({ reason }) => window.faults.push(String(reason)));
addEventListener('securitypolicyviolation', (event) =>
  window.faults.push(`${event.violatedDirective}: ${event.blockedURI} in ${event.sourceFile}`),
);
console.error = (...values) => window.faults.push(values.join(' '));

/** The visible elements that match `selector`, and whose text or label holds `text`. */
window.find = (selector, text = '', root = document) =>
  [...root.querySelectorAll('*')].flatMap((element) => {
    const words = `${element.getAttribute('aria-label') ?? ''} ${element.textContent}`;
    const isWanted = element.matches(selector) && words.includes(text) && element.getClientRects().length > 0;
    return [
      ...(isWanted ? [element] : []),
      ...(element.shadowRoot ? window.find(selector, text, element.shadowRoot) : []),
    ];
  });
