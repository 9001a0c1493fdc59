import { flushSync } from 'react-dom';
import { createRoot, hydrateRoot } from 'react-dom/client';
import { app, probe } from './app.js';

const container = document.querySelector('main');

Object.assign(window, {
  probe,
  mount: () => void createRoot(container).render(app),
  hydrate: () => void hydrateRoot(container, app),
  render: (mode) => flushSync(() => probe.render(mode)),
});
