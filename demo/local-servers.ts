import { openAIAdapter } from '../src/entries/adapters.js';

const USUAL_SERVERS = [
  { name: 'Ollama', endpoint: 'http://localhost:11434/v1' },
  { name: 'llama.cpp', endpoint: 'http://localhost:8080/v1' },
  { name: 'LM Studio', endpoint: 'http://localhost:1234/v1' },
];
const PATIENCE_MS = 3000;

export interface LocalServer {
  name: string;
  endpoint: string;
  /** Those that can hold a conversation. */
  models: string[];
}

/** The model servers that answer on their usual ports. */
export async function findLocalServers(): Promise<LocalServer[]> {
  const answers = await Promise.allSettled(
    USUAL_SERVERS.map(async (server) => {
      const listed = await openAIAdapter({ endpoint: server.endpoint, timeout: PATIENCE_MS }).listModels?.();
      return { ...server, models: listed?.filter((model) => !/embed/i.test(model)) ?? [] };
    }),
  );
  return answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
}
