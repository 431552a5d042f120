import { once } from "node:events";
import {
  type APIUser,
  Client,
  DefaultRestOptions,
  Events,
  GatewayIntentBits,
  type Interaction,
  OAuth2Scopes,
  Options,
  PermissionFlagsBits,
  REST,
  Routes,
} from "discord.js";
import { OperatorError } from "../../core/operator-error.js";
import { MINUTE_MS } from "../../scheduling/day.js";
import type { Adapter, Connect } from "../platform.js";
import { PLATFORM } from "./incoming.js";
import { registrationOf } from "./registration.js";
import { respond, suggest } from "./responder.js";
import { createSender } from "./sender.js";

const BAD_TOKEN =
  "Discord refused DISCORD_TOKEN. In the Developer Portal, open Bot, press Reset Token and copy it into .env.";

function createClient(apiRoot: string | undefined): Client {
  // Nothing is read from these caches, and by default they grow with every user seen.
  const onlyTheBot = { maxSize: 0, keepOverLimit: ({ id }: { id: string }): boolean => id === client.user?.id };
  const client: Client = new Client({
    intents: [GatewayIntentBits.Guilds],
    shards: "auto",
    allowedMentions: { parse: [] },
    rest: { api: apiRoot ?? DefaultRestOptions.api, handlerSweepInterval: MINUTE_MS },
    makeCache: Options.cacheWithLimits({ MessageManager: 0, UserManager: onlyTheBot, GuildMemberManager: onlyTheBot }),
  });
  return client;
}

const connect: Connect = async ({ token, apiRoot, dispatcher, log, onLost }) => {
  const client = createClient(apiRoot);
  const replying = new Set<Promise<unknown>>();

  async function answer(interaction: Interaction): Promise<void> {
    if (interaction.isAutocomplete()) await suggest(interaction, dispatcher);
    else if (interaction.isChatInputCommand() || interaction.isButton() || interaction.isModalSubmit()) {
      await respond(interaction, dispatcher);
    }
  }

  client.on(Events.Error, (err) => log.error({ err, platform: PLATFORM }, "The client failed"));
  // discord.js reports an outage as another event.
  client.on(Events.GuildDelete, async ({ id }) => dispatcher.groups.lostBot(PLATFORM, id));
  client.on(Events.InteractionCreate, (interaction) => {
    const answered: Promise<unknown> = answer(interaction)
      .catch((err) => log.warn({ err, platform: PLATFORM }, "Could not send a reply"))
      .finally(() => replying.delete(answered));
    replying.add(answered);
  });

  try {
    const [[{ application }]] = (await Promise.all([once(client, Events.ClientReady), client.login(token)])) as [
      [Client<true>],
      string,
    ];
    await client.rest.put(Routes.applicationCommands(application.id), { body: registrationOf(dispatcher.menu) });
  } catch (error) {
    await client.destroy();
    throw explained(error);
  }

  // discord.js resumes by itself whenever it can, so this event is final. It still reports being ready.
  client.on(Events.ShardDisconnect, ({ code }) =>
    onLost(code === 4004 ? BAD_TOKEN : `Discord closed the connection for good (code ${code}).`),
  );
  const link = client.generateInvite({
    scopes: [OAuth2Scopes.Bot, OAuth2Scopes.ApplicationsCommands],
    permissions: [PermissionFlagsBits.ViewChannel, PermissionFlagsBits.SendMessages, PermissionFlagsBits.EmbedLinks],
  });
  log.info({ platform: PLATFORM, link }, "Connected. Invite the bot to a server with this link");

  return {
    sender: createSender(client.rest, log),
    close: async () => {
      client.removeAllListeners(Events.InteractionCreate).removeAllListeners(Events.ShardDisconnect);
      await Promise.all(replying);
      await client.destroy();
    },
  };
};

function explained(error: unknown): unknown {
  return /invalid token|authentication failed|401: /i.test(String(error)) ? new OperatorError(BAD_TOKEN) : error;
}

export const discord: Adapter = {
  connect,
  checkToken: async (token, apiRoot) => {
    try {
      const rest = new REST({ api: apiRoot ?? DefaultRestOptions.api, retries: 0 }).setToken(token);
      return ((await rest.get(Routes.user())) as APIUser).username;
    } catch (error) {
      throw explained(error);
    }
  },
};
