# Build it in a folder with your roundtable.json, and a package.json that names agent-roundtable and its peers.
FROM node:22-slim
WORKDIR /app
COPY package.json package-lock.json *.tgz ./
RUN npm ci --omit=dev && mkdir .roundtable && chown node .roundtable
COPY roundtable.json ./

USER node
ENV NODE_ENV=production PORT=8787
EXPOSE 8787
VOLUME /app/.roundtable
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]

# Without npx or a shell in between, so that SIGTERM reaches the server.
CMD ["node_modules/.bin/agent-roundtable", "serve", "--host", "0.0.0.0"]
