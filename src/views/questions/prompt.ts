import { z } from "zod";
import type { Reply } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import type { Translator } from "../../language/translator.js";
import type { TopicPath } from "../../parsing/names.js";
import { partName } from "../../parsing/names.js";
import type { ButtonKind } from "../buttons.js";
import { defineButton } from "../buttons.js";

/** A key is a part's, or `t` and the id of one topic. */
export const askForQuestions: ButtonKind<{ key: string }> = defineButton("prompt", { key: z.string() });
export const pasteQuestions: ButtonKind<{ key: string }> = defineButton(
  "prompted",
  { key: z.string() },
  {
    ask: { question: message("prompt.question"), example: message("prompt.example"), isLong: true, isFreeText: true },
  },
);

export function promptView(topics: readonly TopicPath[], key: string, t: Translator): Reply {
  const names = topics.map((topic) => `- ${topic.name}${topic.subject && ` (${partName(topic)})`}`);
  const count = topics.length > 1 ? 5 : 10;
  const layout = t.text("prompt.layout", { topic: topics[0]?.name ?? "" }).split(" | ");
  const text = [t.text("prompt.ask", { count }), ...names, "", t.text("prompt.rules"), "", ...layout].join("\n");
  const paste = pasteQuestions.button(t.text("prompt.paste"), { key });
  return { lines: [t("prompt.copy"), [{ kind: "block", text }], t("prompt.then")], buttons: [[paste]], expects: paste };
}
