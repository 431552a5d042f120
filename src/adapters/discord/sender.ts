import {
  type APIChannel,
  type APIGuildMember,
  type APIMessage,
  RESTJSONErrorCodes as Codes,
  DiscordAPIError,
  HTTPError,
  type REST,
  Routes,
} from "discord.js";
import type { Reply } from "../../chat/reply.js";
import type { Recipient, Sender, SendOutcome } from "../../chat/sender.js";
import type { Log } from "../../core/log.js";
import { message } from "../../core/message.js";
import { MINUTE_MS } from "../../scheduling/day.js";
import { createPacer } from "../pacer.js";
import { isFinalStatus, neverConnected } from "../platform.js";
import { hasCode, isNoMember } from "./errors.js";
import { PLATFORM } from "./incoming.js";
import { filesOf, renderMessage } from "./render.js";
import { createRoles } from "./roles.js";

/** Just under Discord's 50 requests a second. */
const SEND_GAP_MS = 21;
const NO_MUTUAL_SERVER = 50278;
const STALE_CHANNEL = [Codes.UnknownChannel, Codes.MissingAccess];
const CLOSED = [...STALE_CHANNEL, Codes.MissingPermissions, Codes.CannotSendMessagesToThisUser, Codes.UnknownUser];
const SLOW_DOWN = [Codes.OpeningDirectMessagesTooFast, Codes.SendMessagesHasBeenTemporarilyDisabled];

const bodyOf = (reply: Reply): object => ({ ...renderMessage(reply), allowed_mentions: { parse: [] } });

/** Posts through REST to a stored channel: `user.send` would open the DM anew and cache it for ever. */
export function createSender(rest: REST, botId: () => string, log: Log): Sender {
  const pacer = createPacer(SEND_GAP_MS);

  async function post(channelId: string, reply: Reply, nonce: string): Promise<string> {
    // discord.js retries a POST by itself, and the nonce makes Discord keep one.
    const body = { ...bodyOf(reply), nonce, enforce_nonce: true };
    return ((await rest.post(Routes.channelMessages(channelId), { body, files: filesOf(reply) })) as APIMessage).id;
  }

  async function sendDirect({ userId, chatId, rememberChat }: Recipient, reply: Reply, nonce: string): Promise<string> {
    if (chatId) {
      try {
        return await post(chatId, reply, nonce);
      } catch (error) {
        if (!hasCode(error, STALE_CHANNEL)) throw error;
      }
    }
    const channel = (await rest.post(Routes.userChannels(), { body: { recipient_id: userId } })) as APIChannel;
    await rememberChat(channel.id);
    await pacer.reminderTurn();
    return post(channel.id, reply, nonce);
  }

  function outcomeOf(err: unknown): SendOutcome {
    if (hasCode(err, [NO_MUTUAL_SERVER])) return { kind: "unreachable", advice: message("discord.noSharedServer") };
    if (hasCode(err, CLOSED)) return { kind: "unreachable", advice: message("discord.unreachable") };
    log.warn({ err, platform: PLATFORM }, "Could not deliver a message");
    if (hasCode(err, SLOW_DOWN)) {
      pacer.holdReminders(MINUTE_MS);
      return { kind: "retry", afterMs: MINUTE_MS };
    }
    if (err instanceof DiscordAPIError && isFinalStatus(err.status)) return { kind: "refused" };
    return {
      kind: err instanceof DiscordAPIError || err instanceof HTTPError || neverConnected(err) ? "retry" : "unknown",
    };
  }

  const attempt = (sending: Promise<string>): Promise<SendOutcome> =>
    sending.then((messageId) => ({ kind: "sent", messageId }), outcomeOf);

  return {
    platform: PLATFORM,
    turn: pacer.reminderTurn,
    send: (recipient, reply, nonce) => attempt(sendDirect(recipient, reply, nonce)),
    post: ({ channel }, reply, nonce) => attempt(post(channel ?? "", reply, nonce)),
    edit: ({ channel }, messageId, reply) =>
      rest
        .patch(Routes.channelMessage(channel ?? "", messageId), {
          body: { ...bodyOf(reply), attachments: [] },
          files: filesOf(reply),
        })
        .then(
          () => ({ kind: "sent" }),
          (error) => (hasCode(error, [Codes.UnknownMessage]) ? { kind: "sent" } : outcomeOf(error)),
        ),
    roles: createRoles(rest, botId, pacer, log),
    isAnswering: () => rest.get(Routes.user()).then(Boolean, () => false),
    // Being told who leaves would need a privileged intent, but asking after one member does not.
    findMember: async (chatId, userId) => {
      try {
        await pacer.replyTurn();
        const { nick, user } = (await rest.get(Routes.guildMember(chatId, userId))) as APIGuildMember;
        return { kind: "present", name: nick ?? user.global_name ?? user.username };
      } catch (error) {
        return { kind: isNoMember(error) ? "left" : "unknown" };
      }
    },
  };
}
