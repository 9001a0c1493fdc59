import { LoggerWithoutDebug, Wllama, type ChatCompletionParams } from '@wllama/wllama';
import { openAIAdapter, type Adapter } from '../src/entries/adapters.js';

const WASM = new URL('../node_modules/@wllama/wllama/esm/wasm/wllama.wasm', import.meta.url).href;
const SETTINGS = { n_ctx: 4096 };

export interface TabModel {
  adapter: Adapter;
  close(): Promise<void>;
}

export interface Download {
  url: string;
  signal: AbortSignal;
  onProgress(loadedBytes: number): void;
}

/** wllama speaks OpenAI's protocol without the HTTP, so that adapter can read its tools, reasoning and usage. */
function asFetch(wllama: Wllama): typeof fetch {
  return async (_url, { body, signal } = {}) => {
    const request = JSON.parse(body as string) as ChatCompletionParams;
    const { readable, writable } = new TransformStream<string, string>();
    const writer = writable.getWriter();
    const send = (data: unknown): Promise<void> => writer.write(`data: ${JSON.stringify(data)}\n\n`);
    const answer = async (): Promise<void> => {
      try {
        const chunks = await wllama.createChatCompletion({
          ...request,
          stream: true,
          abortSignal: signal ?? undefined,
        });
        for await (const chunk of chunks) await send(chunk);
      } catch (error) {
        await send({ error: { message: (error as Error).message } });
      }
      await writer.close();
    };
    // It fails only when the reader has gone, as after Stop.
    answer().catch(() => undefined);
    const headers = { 'content-type': 'text/event-stream' };
    return new Response(readable.pipeThrough(new TextEncoderStream()), { headers });
  };
}

async function checkFile(file: File): Promise<void> {
  if ((await file.slice(0, 4).text()) !== 'GGUF') throw new Error(`${file.name} is not a GGUF model.`);
}

/** Runs a GGUF model in a worker of this tab. The browser keeps a download for the next visit. */
export async function startTabModel(model: string, source: File | Download): Promise<TabModel> {
  if (source instanceof File) await checkFile(source);
  const wllama = new Wllama({ default: WASM }, { logger: LoggerWithoutDebug, suppressNativeLog: true });
  try {
    if (source instanceof File) await wllama.loadModel([source], SETTINGS);
    else {
      const { url, signal, onProgress } = source;
      await wllama.loadModelFromUrl(url, { ...SETTINGS, signal, progressCallback: ({ loaded }) => onProgress(loaded) });
    }
  } catch (error) {
    await wllama.exit();
    throw error;
  }
  const adapter = openAIAdapter({ endpoint: `${location.origin}/v1`, model, fetch: asFetch(wllama) });
  return { adapter, close: () => wllama.exit() };
}
