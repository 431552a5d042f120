import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { World } from "../support/world.js";

const FOLDER = process.env.API_DESCRIPTIONS ?? "../shared/api";
const read = (name) => JSON.parse(readFileSync(join(FOLDER, name), "utf8"));

async function converse(platform) {
  const world = await World.open(platform);
  const me = world.person();
  await me.send("/log acids 17/20");
  await me.press("Another time", { answer: "18:00" });
  await world.travelTo("2027-01-05T18:00:00Z");
  await me.press("Good", { on: me.inbox().at(-1) });
  await world.person(1, { groupChat: { id: "700" } }).send("/due");
  return world[platform].calls;
}

describe.skipIf(!existsSync(FOLDER))(
  "the platforms' own API descriptions (skipped unless API_DESCRIPTIONS has them)",
  () => {
    test("accept every request to Discord", async () => {
      const ajv = new Ajv2020({ strict: false, formats: { snowflake: true, nonce: true } });
      addFormats(ajv).addSchema(read("discord-openapi.json"), "api");
      const callbacks = { 4: "CreateMessage", 7: "UpdateMessage", 9: "Modal" };
      const checked = new Set();
      const check = (name, body) => {
        checked.add(name);
        expect(ajv.validate(`api#/components/schemas/${name}`, body), `${name}: ${ajv.errorsText()}`).toBe(true);
      };
      for (const { route, body } of await converse("discord")) {
        if (route.startsWith("PUT")) for (const command of body) check("ApplicationCommandUpdateRequest", command);
        if (route.endsWith("/callback")) check(`${callbacks[body.type]}InteractionCallbackRequest`, body);
        if (route.endsWith("/messages")) check("MessageCreateRequest", body);
        if (route.endsWith("@me/channels")) check("CreatePrivateChannelRequest", body);
      }
      expect(checked.size).toBe(6);
    });

    test("know every method and field sent to Telegram", async () => {
      const { methods } = read("telegram-bot-api.json");
      for (const { route, body } of await converse("telegram")) {
        const { fields = [] } = methods[route];
        // The description is of 10.1, and this came later. The compiler holds it to grammY's types.
        expect([...fields.map(({ name }) => name), "ephemeral_message_parameters"]).toEqual(
          expect.arrayContaining(Object.keys(body)),
        );
        expect(Object.keys(body)).toEqual(
          expect.arrayContaining(fields.filter(({ required }) => required).map(({ name }) => name)),
        );
      }
    });
  },
);
