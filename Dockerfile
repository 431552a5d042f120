# The full image has the compiler that better-sqlite3 needs when there is no ready-made binary.
FROM node:22-bookworm AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/.env.example ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/drizzle drizzle
COPY --from=build /app/locales locales
COPY --from=build /app/starters starters
COPY --from=build /app/dist dist
RUN install --directory --owner=node --group=node /data
ENV DATABASE_PATH=/data/ebbing.db
VOLUME /data
USER node
ENTRYPOINT ["node", "/app/dist/main.js"]
CMD ["serve"]
