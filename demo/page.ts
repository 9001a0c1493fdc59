import '../src/index.js';
import { openAIAdapter } from '../src/entries/adapters.js';
import { checkConnection } from './check-connection.js';
import { findLocalServers, type LocalServer } from './local-servers.js';
import type { Download, TabModel } from './tab-model.js';

/** The smallest instruct model in wllama's own example, under the Apache 2.0 licence. */
const SMALL_MODEL = {
  name: 'SmolLM2 360M Instruct',
  url: 'https://huggingface.co/ngxson/SmolLM2-360M-Instruct-Q8_0-GGUF/resolve/main/smollm2-360m-instruct-q8_0.gguf',
  bytes: 386_404_992,
};
const NO_BACKEND = Object.fromEntries(
  ['backend', 'endpoint', 'model', 'apiKey', 'adapter', 'promptLayout'].map((name) => [name, undefined]),
);

const find = <Found extends HTMLElement>(selector: string): Found => document.querySelector(selector) as Found;
const roundtable = find('agent-roundtable');
const [source, status, disconnect, cancel] = [find('#source'), find('#status'), find('#disconnect'), find('#cancel')];
const [choices, progress] = [find<HTMLFieldSetElement>('#choices'), find<HTMLProgressElement>('progress')];
const localModels = find<HTMLSelectElement>('#local select');
const scriptedNote = [...source.childNodes];
let tabModel: TabModel | undefined;

const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;

/** The conversation carries on where it is, with another backend. */
function switchTo(settings: object, description?: string, inTab?: TabModel): void {
  Object.assign(roundtable, NO_BACKEND, settings);
  source.replaceChildren(...(description ? [`The next replies come from ${description}.`] : scriptedNote));
  disconnect.hidden = !description;
  void tabModel?.close();
  tabModel = inTab;
}

/** Does one slow thing at a time, and says how it went. */
async function work(doing: string, task: () => Promise<string>): Promise<void> {
  const focused = document.activeElement as HTMLElement;
  status.textContent = doing;
  choices.disabled = true;
  status.textContent = await task().catch((error: Error) => error.message);
  choices.disabled = false;
  if (document.activeElement === document.body) focused.focus();
}

function offer(servers: LocalServer[]): string {
  const groups = servers.map(({ name, endpoint, models }) => {
    const group = Object.assign(document.createElement('optgroup'), { label: name });
    group.append(...models.map((model) => new Option(model, JSON.stringify({ name, endpoint, model }))));
    return group;
  });
  localModels.replaceChildren(...groups.filter((group) => group.children.length > 0));
  const hasModels = localModels.options.length > 0;
  find('#local').hidden = !hasModels;
  find('#in-tab').hidden = hasModels;
  const names = new Intl.ListFormat('en').format(servers.map(({ name }) => name));
  if (hasModels) return `Found ${names}.`;
  if (names) return `Found ${names}, but no model is installed there.`;
  return 'Ollama, llama.cpp and LM Studio did not answer on their usual ports. In LM Studio, start the server and turn CORS on.';
}

async function runInTab(name: string, from: File | Download): Promise<string> {
  const started = await (await import('./tab-model.js')).startTabModel(name, from);
  switchTo({ adapter: started.adapter, promptLayout: 'shared' }, `${name}, in this tab`, started);
  return 'The model is ready. Write a message.';
}

async function download(): Promise<string> {
  const { name, url, bytes } = SMALL_MODEL;
  const controller = new AbortController();
  const onProgress = (loaded: number): void => {
    progress.value = loaded / bytes;
    find('#loaded').textContent = `${megabytes(loaded)} of ${megabytes(bytes)}`;
  };
  cancel.onclick = () => controller.abort();
  onProgress(0);
  find('#downloading').hidden = false;
  try {
    return await runInTab(name, { url, signal: controller.signal, onProgress });
  } catch (cause) {
    if (controller.signal.aborted) return 'The download was cancelled.';
    throw new Error(`${name} could not be loaded from huggingface.co: ${(cause as Error).message}`, { cause });
  } finally {
    find('#downloading').hidden = true;
  }
}

find('#download').textContent = `Download ${SMALL_MODEL.name} (${megabytes(SMALL_MODEL.bytes)})`;
find('#download').addEventListener('click', () => work('Downloading…', download));
find('#look').addEventListener('click', () => work('Looking…', async () => offer(await findLocalServers())));

find('#local').addEventListener('submit', (event) => {
  event.preventDefault();
  const { name, endpoint, model } = JSON.parse(localModels.value) as Record<string, string>;
  void work(`Waiting for ${model} to answer…`, async () => {
    await checkConnection(openAIAdapter({ endpoint, model }));
    switchTo({ backend: 'openai', endpoint, model, promptLayout: 'shared' }, `${model}, on ${name}`);
    return 'The model answers. Write a message.';
  });
});

find('[type=file]').addEventListener('change', ({ target }) => {
  const input = target as HTMLInputElement;
  const file = input.files?.[0];
  input.value = '';
  if (file) void work(`Loading ${file.name}…`, () => runInTab(file.name, file));
});

find('#elsewhere').addEventListener('submit', (event) => {
  event.preventDefault();
  const settings = Object.fromEntries(new FormData(event.target as HTMLFormElement));
  switchTo(settings, settings.endpoint as string);
  status.textContent = '';
});

disconnect.addEventListener('click', () => {
  switchTo({ backend: 'demo' });
  status.textContent = '';
  find('#look').focus();
});
