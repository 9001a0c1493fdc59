import express from 'express';

/**
 * The routes of a small storage service. It keeps records in memory, and has one user. With a database, check the
 * revision and write in one transaction, and look conversations up by the signed-in user as well as by id.
 */
export function storageService() {
  const conversations = new Map();
  const routes = express.Router().use(express.json({ limit: '25mb' }));

  routes.get('/conversations', (request, response) => {
    const summaryOf = ([id, { head }]) => ({
      id,
      title: head.title,
      updatedAt: head.updatedAt,
      length: head.length,
      deletedCount: head.deletedCount,
    });
    response.json([...conversations].map(summaryOf));
  });

  routes.get('/conversations/:id', ({ params }, response) => {
    response.json({ head: conversations.get(params.id)?.head });
  });

  routes.get('/conversations/:id/messages', ({ params, query }, response) => {
    const messages = [...(conversations.get(params.id)?.messages.values() ?? [])];
    response.json(messages.filter(({ depth }) => depth >= Number(query.from) && depth < Number(query.to)));
  });

  routes.put('/conversations/:id', ({ params, body }, response) => {
    const isWellFormed = Array.isArray(body?.messages) && body.messages.every((each) => typeof each?.id === 'string');
    if (!isWellFormed || !body.head) return response.sendStatus(400);
    const stored = conversations.get(params.id);
    if ((stored?.head.revision ?? 0) !== body.head.revision - 1) return response.sendStatus(409);

    const messages = stored && !body.cleared ? stored.messages : new Map();
    for (const message of body.messages) messages.set(message.id, message);
    conversations.set(params.id, { head: body.head, messages });
    response.sendStatus(204);
  });

  routes.delete('/conversations/:id', ({ params }, response) => {
    conversations.delete(params.id);
    response.sendStatus(204);
  });

  return routes;
}
