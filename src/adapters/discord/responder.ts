import {
  type AutocompleteInteraction,
  type ButtonInteraction,
  DiscordAPIError,
  MessageFlags,
  type ModalMessageModalSubmitInteraction,
  RESTJSONErrorCodes,
} from "discord.js";
import type { Reply } from "../../chat/reply.js";
import type { Dispatcher } from "../../dispatch/dispatcher.js";
import type { Translator } from "../../language/translator.js";
import { type Answerable, callerOf, requestOf, targetOf } from "./incoming.js";
import { filesOf, renderMessage, renderModal } from "./render.js";

/** Discord allows three seconds for the first response, the journey there included. */
const DEFER_AFTER_MS = 1_500;
/** Behind more requests than this, one is deferred as it comes. */
const LONGEST_QUICK_BACKLOG = 10;
const LONGEST_CHOICE = 100;

export async function suggest(interaction: AutocompleteInteraction, dispatcher: Dispatcher): Promise<void> {
  const { name, value } = interaction.options.getFocused(true);
  const suggestions = dispatcher
    .suggest(callerOf(interaction), targetOf(interaction), name, value)
    // A path can outgrow a choice; its start is still enough for "Did you mean".
    .map((text) => (text.length > LONGEST_CHOICE ? (text.split(" > ").at(-1) ?? "") : text))
    .map((text) => text.slice(0, LONGEST_CHOICE).replace(/\p{Cs}$/u, ""));
  await interaction.respond(suggestions.map((text) => ({ name: text, value: text })));
}

export async function respond(interaction: Answerable, dispatcher: Dispatcher): Promise<void> {
  const request = requestOf(interaction);
  // Few replies need words of the adapter's own, and finding the language is a query.
  const t = (): Translator => dispatcher.translatorFor(request);
  const { audience, field } = dispatcher.preview(request);
  if (field && interaction.isButton())
    return again(() => interaction.showModal(renderModal(interaction.customId, field, t())));

  let deferral: Promise<unknown> | undefined;
  const defer = (forAudience: Reply["audience"]): void => {
    const flags = flagsFor(interaction, forAudience);
    deferral ??= again(() => (isOnMessage(interaction) ? interaction.deferUpdate() : interaction.deferReply({ flags })))
      // discord.js notes this only when it hears that the deferral arrived.
      .then(() =>
        Object.assign(interaction, { deferred: true }, !isOnMessage(interaction) && { ephemeral: Boolean(flags) }),
      );
    // Awaited below; until then its failure must not count as unhandled.
    deferral.catch(() => undefined);
  };
  const timer = setTimeout(defer, DEFER_AFTER_MS, audience);
  if (dispatcher.backlog() > LONGEST_QUICK_BACKLOG) defer(audience);
  const reply = await dispatcher.handle(request);
  clearTimeout(timer);
  // The three seconds include the upload.
  if (reply?.file || reply?.sounds?.length) defer(reply.audience);
  await deferral;
  if (reply) await again(() => deliver(interaction, withAnswerButton(reply, t), t));
}

/** discord.js retries a reset, a timeout and a 5xx, but not a connection that was closed in good order. */
async function again(call: () => Promise<unknown>): Promise<void> {
  await call()
    .catch((error) => (error instanceof DiscordAPIError ? Promise.reject(error) : call()))
    .catch((error) => {
      // An earlier try arrived after all.
      if (Object(error).code !== RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged) throw error;
    });
}

/** The bot receives no messages here, so a question that no button answers gets one that opens a modal. */
function withAnswerButton(reply: Reply, t: () => Translator): Reply {
  const { expects, buttons = [] } = reply;
  if (!expects || buttons.length > 0) return reply;
  return { ...reply, buttons: [[{ ...expects, label: t().text("discord.typeAnswer") }]] };
}

function isOnMessage(interaction: Answerable): interaction is ButtonInteraction | ModalMessageModalSubmitInteraction {
  return interaction.isButton() || (interaction.isModalSubmit() && interaction.isFromMessage());
}

/** A DM is private already, and there an ephemeral reply would only vanish from the student's history. */
function flagsFor({ guildId }: Answerable, audience: Reply["audience"]): MessageFlags.Ephemeral | undefined {
  return guildId !== null && audience !== "group" ? MessageFlags.Ephemeral : undefined;
}

async function deliver(interaction: Answerable, reply: Reply, t: () => Translator): Promise<unknown> {
  const files = filesOf(reply).map(({ name, data }) => ({ name, attachment: data }));
  const message = { ...renderMessage(reply), files };
  const flags = flagsFor(interaction, reply.audience);

  // A reply for one person must not take the place of a message that everyone sees.
  if (isOnMessage(interaction) && reply.replaces && (!flags || interaction.message.flags.has(flags))) {
    const replacement = { ...message, attachments: [] };
    return interaction.deferred ? interaction.editReply(replacement) : interaction.update(replacement);
  }
  if (!interaction.deferred) return interaction.reply({ ...message, flags });
  if (isOnMessage(interaction)) return interaction.followUp({ ...message, flags });
  if (Boolean(interaction.ephemeral) === Boolean(flags)) return interaction.editReply(message);
  // Who sees a deferral cannot be changed, so one made for the wrong audience is closed first.
  await interaction.editReply(t().text(flags ? "discord.answeredPrivately" : "discord.done"));
  return interaction.followUp({ ...message, flags });
}
