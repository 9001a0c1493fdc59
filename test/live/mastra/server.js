// Mastra behind its own AG-UI bridge, in front of MODEL_URL. A GET tells what the model was sent, and what the tool did.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { EventEncoder } from '@ag-ui/encoder';
import { MastraAgent } from '@ag-ui/mastra';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { Mastra } from '@mastra/core';
import { Agent } from '@mastra/core/agent';
import { InMemoryStore } from '@mastra/core/storage';
import { createTool } from '@mastra/core/tools';
import { z } from 'zod';

const seen = { prompts: [], toolRuns: [] };
const models = createOpenAICompatible({
  name: 'llama',
  baseURL: process.env.MODEL_URL,
  fetch(url, request) {
    seen.prompts.push(JSON.parse(request.body).messages);
    return fetch(url, request);
  },
});

const weather = createTool({
  id: 'get_weather',
  description: 'The weather in a city',
  inputSchema: z.object({ city: z.string(), unit: z.string() }),
  requireApproval: true,
  async execute(input) {
    seen.toolRuns.push(input);
    return { celsius: 12 };
  },
});

const agentOn = (id, tools) => new Agent({ id, name: id, instructions: 'Be brief.', model: models(id), tools });
const mastra = new Mastra({
  agents: { talker: agentOn('tiny-markdown'), forecaster: agentOn('tiny-tool', { get_weather: weather }) },
  storage: new InMemoryStore(),
  logger: false,
});

const server = createServer(async (request, response) => {
  response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', '*');
  if (request.method !== 'POST') return response.end(JSON.stringify(seen));
  const input = RunAgentInputSchema.parse(await json(request));
  const encoder = new EventEncoder();
  response.writeHead(200, { 'content-type': encoder.getContentType() });
  new MastraAgent({ agent: mastra.getAgent(request.url.slice(1)), resourceId: 'visitor' }).run(input).subscribe({
    next: (event) => response.write(encoder.encode(event)),
    error: (error) => response.end(encoder.encode({ type: 'RUN_ERROR', message: error.message })),
    complete: () => response.end(),
  });
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
