import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../free-port.js';

async function request(method, url, body) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebKitWebDriver refused ${method} ${url}: ${value.error}. ${value.message}`);
  return value;
}

/** The driver prints nothing when it starts to listen. */
async function untilListening(origin) {
  for (let triesLeft = 1200; ; triesLeft--) {
    try {
      return await request('GET', `${origin}/status`);
    } catch (error) {
      if (!triesLeft) throw error;
      await sleep(50);
    }
  }
}

/** Opens WebKitGTK, which needs a display. `send` makes a WebDriver request within the session. */
export async function openWebKitSession() {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  // WebKitGTK takes its language from the system, where the other two browsers start in American English.
  const env = { ...process.env, LANGUAGE: 'en_US', LC_ALL: 'en_US.UTF-8' };
  const driver = spawn('WebKitWebDriver', [`--port=${port}`], { stdio: 'ignore', env });
  await once(driver, 'spawn').catch((cause) => {
    throw new Error('WebKitWebDriver is not on PATH. On Debian, run .ci/install-browsers.sh.', { cause });
  });
  process.once('exit', () => driver.kill());

  await untilListening(origin);
  const { sessionId } = await request('POST', `${origin}/session`, { capabilities: {} });
  const send = (method, path, body) => request(method, `${origin}/session/${sessionId}${path}`, body);
  return { send, close: () => send('DELETE', '').finally(() => driver.kill()) };
}
