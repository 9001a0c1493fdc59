import { OnDemand } from '../../loading/index.js';
import { problems } from './problems.js';
import type { Supplier } from './supplier.js';

const mcp = new OnDemand(() => import('../mcp/index.js'));
const library = new OnDemand(() => {
  // The client's zod would try `eval`, which a content security policy reports. This is its switch for that.
  const scope = globalThis as { __zod_globalConfig?: { jitless?: boolean } };
  if (globalThis.document) (scope.__zod_globalConfig ??= {}).jitless = true;
  return import('@modelcontextprotocol/client');
});

export const mcpTools: Supplier = async (request) => {
  const { agent, mayUse, notify } = request;
  const { mcpServers, tools } = request.settings;
  const names = Object.keys(mcpServers ?? {});
  // Any server may turn out to have a tool that the agent names.
  const known = [...names, ...(tools ?? []).map(({ name }) => name)];
  const wanted = agent.tools?.some((name) => !known.includes(name)) ? names : names.filter(mayUse);
  if (wanted.length === 0) return undefined;

  const loaded = await Promise.all([mcp.require(), library.require()]).catch(() => undefined);
  if (loaded) return { tools: await loaded[0].toolsOf(wanted, request, loaded[1]) };
  notify(problems.failure('mcp-not-loaded', { names: wanted.join(', ') }));
  return undefined;
};
