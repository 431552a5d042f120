import { expect, test } from "vitest";
import { say } from "../../src/chat/reply.js";
import { onPress } from "../../src/commands/define.js";
import { FEATURES } from "../../src/commands/features.js";
import { createRegistry } from "../../src/dispatch/registry.js";
import { REGISTRY } from "../../src/dispatch/resolve.js";
import { defineButton } from "../../src/views/buttons.js";
import { HANDLERS } from "../support/explorer.js";

function withButtons(...names: string[]) {
  const actions = names.map((name) => onPress(defineButton(name, {}), () => say(name)));
  return [...FEATURES, { ...FEATURES[0], name: "extra", actions }];
}

test("two buttons with one name fail at start-up, in one feature or in two", () => {
  expect(createRegistry(withButtons("one", "two")).fromCall({ target: ".two", values: [] })?.target).toBe(".two");
  expect(() => createRegistry(withButtons("one", "one"))).toThrow("named .one");
  expect(() => createRegistry(withButtons("undo"))).toThrow("named .undo");
});

test("two commands with one name fail at start-up", () => {
  expect(() => createRegistry([...FEATURES, { ...FEATURES[0], actions: [] }])).toThrow(`named ${FEATURES[0].name}`);
});

test("whatever asks for a typed answer is private, as Telegram passes on no plain message from a group", () => {
  const asking = HANDLERS.map((name) => REGISTRY.fromOptions(name, {}).handler).filter(({ options = {} }) =>
    Object.values(options).some(({ ask }) => ask),
  );
  expect(asking.length).toBeGreaterThan(20);
  expect(asking.filter(({ audience = "private" }) => audience !== "private")).toEqual([]);
});
