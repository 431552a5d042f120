import type {
  AutocompleteInteraction,
  BaseInteraction,
  ButtonInteraction,
  ChatInputCommandInteraction,
  ModalSubmitInteraction,
} from "discord.js";
import type { Caller, Input, Request } from "../../chat/request.js";
import { ANSWER_INPUT, dataOf } from "./render.js";

export const PLATFORM: string = "discord";

export type Answerable = ChatInputCommandInteraction | ButtonInteraction | ModalSubmitInteraction;

export function callerOf({ user }: BaseInteraction): Caller {
  return { platform: PLATFORM, userId: user.id };
}

export function targetOf({ commandName, options }: ChatInputCommandInteraction | AutocompleteInteraction): string {
  const subcommand = options.getSubcommand(false);
  return subcommand ? `${commandName} ${subcommand}` : commandName;
}

export function requestOf(interaction: Answerable): Request {
  return { eventId: `${PLATFORM}:${interaction.id}`, caller: callerOf(interaction), input: inputOf(interaction) };
}

function inputOf(interaction: Answerable): Input {
  if (interaction.isChatInputCommand()) {
    const given = interaction.options.data.flatMap((option) => option.options ?? option);
    const options = Object.fromEntries(given.map(({ name, value }) => [name, String(value ?? "")]));
    return { kind: "options", name: targetOf(interaction), options };
  }
  const answer = interaction.isModalSubmit() ? interaction.fields.getTextInputValue(ANSWER_INPUT) : undefined;
  return { kind: "press", data: dataOf(interaction.customId), answer };
}
