import { expect, test } from "vitest";
import { strong } from "../../src/chat/reply.js";
import { decodeMessage, encodeMessage, message } from "../../src/core/message.js";
import { ENGLISH } from "../../src/language/english.js";
import { createTranslator } from "../../src/language/translator.js";
import { PLATFORMS, student } from "../support/world.js";

const TEXTS = ["{text}", "{n, plural, other {#}}", "<b>x</b>", "<cmd>/undo</cmd>", "l'{x}", "it''s", "{", "<b", "$& #"];

const t = createTranslator("en", { ...ENGLISH, "undo.done": "<b>{what}</b> and {what}" });

test.each(TEXTS)("%s stays text as an argument, inside a tag, in a list and in a stored message", (text) => {
  const stored = decodeMessage(encodeMessage(message("common.verbatim", { text })));
  for (const what of [text, stored, t.list([text])])
    expect(t("undo.done", { what })).toEqual([strong(text), ` and ${text}`]);
});

test.each(PLATFORMS)("on %s a name that looks like a message comes back as it was typed", async (platform) => {
  const { me } = await student(platform);
  const name = "l'{topic} <b {mark} it''s #";
  expect((await me.send(`/log ${name} 17/20`)).text).toContain(name);
  expect((await me.send("/undo")).text).toContain(`Undone: the mark 17/20 for ${name}.`);
});
