import {
  type APIGatewayBotInfo,
  type APIUser,
  Client,
  DefaultRestOptions,
  Events,
  GatewayIntentBits,
  type Guild,
  type Interaction,
  OAuth2Scopes,
  Options,
  PermissionsBitField,
  REST,
  Routes,
  SimpleShardingStrategy,
} from "discord.js";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { Agent } from "undici";
import { OperatorError } from "../../core/operator-error.js";
import { MINUTE_MS } from "../../scheduling/day.js";
import type { Adapter, Connect } from "../platform.js";
import { registerCommands } from "../platform.js";
import { arrivalOf, PLATFORM, welcomeChannelOf } from "./incoming.js";
import { registrationOf } from "./registration.js";
import { respond, suggest } from "./responder.js";
import { createSender } from "./sender.js";

const BAD_TOKEN =
  "Discord refused DISCORD_TOKEN. In the Developer Portal, open Bot, press Reset Token and copy the new one.";

const INVITE_PERMISSIONS = [
  "ViewChannel",
  "SendMessages",
  "SendMessagesInThreads",
  "EmbedLinks",
  "AttachFiles",
] as const;

/**
 * A shard whose handshake fails goes on trying, and cannot be destroyed between tries. Were its failure to end the
 * login, a second client would connect beside it, and both would run every command.
 */
class PatientStrategy extends SimpleShardingStrategy {
  override connect(): Promise<void> {
    return super.connect().catch(() => undefined);
  }
}

const restOptions = (apiRoot: string | undefined) => ({
  api: apiRoot ?? DefaultRestOptions.api,
  handlerSweepInterval: MINUTE_MS,
});

/** In a rush, reusing these is quicker than opening one a reply, and 1,000 deferrals still take only five round trips. */
const MOST_CONNECTIONS = 200;

function createClient(apiRoot: string | undefined): Client {
  // Nothing is read from these caches, and by default they grow with every user seen.
  const onlyTheBot = { maxSize: 0, keepOverLimit: ({ id }: { id: string }): boolean => id === client.user?.id };
  const client: Client = new Client({
    intents: [GatewayIntentBits.Guilds],
    shards: "auto",
    ws: { buildStrategy: (manager) => new PatientStrategy(manager) },
    allowedMentions: { parse: [] },
    // The client only answers interactions, which Discord leaves out of its limit of 50 requests a second.
    rest: {
      ...restOptions(apiRoot),
      globalRequestsPerSecond: Infinity,
      // Each deferred reply gets a rate limiter of its own, which is of no use once the reply has gone.
      handlerSweepInterval: 1_000,
      agent: new Agent({ connections: MOST_CONNECTIONS }),
    },
    makeCache: Options.cacheWithLimits({ MessageManager: 0, UserManager: onlyTheBot, GuildMemberManager: onlyTheBot }),
  });
  return client;
}

const MOST_SEEN_IDS = 10_000;
const FEWEST_LOGINS_LEFT = 100;

/** Discord resets the token of a bot that uses up its day's logins, as one that is restarted after every crash could. */
async function checkLoginsLeft(rest: REST): Promise<void> {
  const { remaining } = ((await rest.get(Routes.gatewayBot())) as APIGatewayBotInfo).session_start_limit;
  if (remaining < FEWEST_LOGINS_LEFT)
    throw new Error(`Only ${remaining} of today's Discord logins are left, so Ebbing waits for them to be renewed`);
}

function closeRest(rest: REST): void {
  rest.clearHashSweeper();
  rest.clearHandlerSweeper();
}

/** The link is opened in a browser, so it goes to Discord itself even where the API is reached through a proxy. */
function buildInviteLink(applicationId: string): string {
  const query = {
    client_id: applicationId,
    scope: `${OAuth2Scopes.Bot} ${OAuth2Scopes.ApplicationsCommands}`,
    permissions: String(PermissionsBitField.resolve(INVITE_PERMISSIONS)),
  };
  return `https://discord.com/oauth2/authorize?${new URLSearchParams(query)}`;
}

const connect: Connect = async ({ token, apiRoot, dispatcher, log, onLost, onOutage }) => {
  const rest = new REST(restOptions(apiRoot)).setToken(token);
  await checkLoginsLeft(rest).catch((error) => {
    closeRest(rest);
    throwExplained(error);
  });
  const client = createClient(apiRoot);
  const seenIds = new LRUCache<string, true>({ max: MOST_SEEN_IDS });
  const sender = createSender(rest, () => client.user?.id ?? "", log);
  const replying = new PQueue();

  async function answer(interaction: Interaction): Promise<void> {
    // An interaction takes one answer, and that to its repeat could come first.
    if (seenIds.has(interaction.id)) return;
    seenIds.set(interaction.id, true);
    if (interaction.isAutocomplete()) await suggest(interaction, dispatcher);
    else if (interaction.isChatInputCommand() || interaction.isButton() || interaction.isModalSubmit()) {
      await respond(interaction, dispatcher);
    }
  }

  async function welcome(server: Guild): Promise<void> {
    const channel = welcomeChannelOf(server);
    const reply = channel && (await dispatcher.handle(arrivalOf(server, channel)));
    if (reply) await sender.post({ chatId: server.id, channel }, reply, String(Date.now()));
  }

  client.on(Events.Error, (err) => log.error({ err, platform: PLATFORM }, "The client failed"));
  let lastError: string | undefined;
  const onBack = (): void => {
    lastError = undefined;
    onOutage(undefined);
  };
  client.on(Events.ShardError, ({ message }) => (lastError = message));
  client.on(Events.ShardReconnecting, () => onOutage(lastError ?? "The gateway connection closed"));
  client.on(Events.ShardReady, onBack).on(Events.ShardResume, onBack);
  // discord.js reports a server's outage as another event.
  client.on(Events.GuildDelete, ({ id }) => dispatcher.events.setBotPresence(PLATFORM, id, false));
  for (const event of [Events.GuildCreate, Events.GuildAvailable] as const)
    client.on(event, ({ id }) => dispatcher.events.setBotPresence(PLATFORM, id, true));
  const track = (reply: Promise<void>): void =>
    void replying.add(() => reply.catch((err) => log.warn({ err, platform: PLATFORM }, "Could not send a reply")));
  client.on(Events.InteractionCreate, (interaction) => track(answer(interaction)));
  // discord.js reports the servers that it finds at start-up as another event.
  client.on(Events.GuildCreate, (server) => track(welcome(server)));

  // discord.js reconnects by itself whenever it can, so this event is final. It still reports being ready.
  const shutOut = new Promise<string>((resolve) =>
    client.on(Events.ShardDisconnect, ({ code }) =>
      resolve(code === 4004 ? BAD_TOKEN : `Discord closed the connection for good (code ${code}).`),
    ),
  );
  const ready = new Promise<Client<true>>((resolve, reject) => {
    client.once(Events.ClientReady, resolve);
    client.login(token).catch(reject);
    void shutOut.then((cause) => reject(new OperatorError(cause)));
  });
  const { application } = await ready.catch(async (error) => {
    await client.destroy();
    return throwExplained(error);
  });
  void shutOut.then(onLost);
  await dispatcher.events.listChats(PLATFORM, [...client.guilds.cache.keys()]);

  const closing = new AbortController();
  const body = registrationOf(dispatcher.menu);
  await registerCommands(
    PLATFORM,
    () => client.rest.put(Routes.applicationCommands(application.id), { body }),
    log,
    closing.signal,
  );
  const link = buildInviteLink(application.id);
  log.info({ platform: PLATFORM, link }, "Connected. Invite the bot to a server with this link");

  return {
    sender,
    close: async () => {
      closing.abort();
      const { InteractionCreate, GuildCreate, ShardDisconnect, ShardReconnecting } = Events;
      for (const event of [InteractionCreate, GuildCreate, ShardDisconnect, ShardReconnecting] as const)
        client.removeAllListeners(event);
      await replying.onIdle();
      await client.destroy();
      closeRest(rest);
    },
  };
};

function throwExplained(error: unknown): never {
  throw /invalid token|401: /i.test(String(error)) ? new OperatorError(BAD_TOKEN) : error;
}

export const discord: Adapter = {
  connect,
  checkToken: async (token, apiRoot) => {
    const rest = new REST({ ...restOptions(apiRoot), retries: 0 }).setToken(token);
    // A bot has the id of its application.
    const { id, username } = (await rest.get(Routes.user()).catch(throwExplained)) as APIUser;
    return { name: username, link: buildInviteLink(id) };
  },
};
