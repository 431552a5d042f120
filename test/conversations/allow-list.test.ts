import { expect, test } from "vitest";
import { BOT_PLATFORMS, logFor, World } from "../support/world.js";

test.each(BOT_PLATFORMS)("on %s, an allow-list lets in a class and nobody else", async (platform) => {
  const [group, tutor] = platform === "discord" ? ["700", "100000000000000009"] : ["-700", "9"];
  const world = await World.open(platform, {
    ALLOWED_GROUPS: `${platform}:${group}`,
    ALLOWED_USERS: `${platform}:${tutor}`,
  });
  const stranger = world.person(2);
  for (const person of [stranger, world.person(3, { groupChat: { id: "800", isAdmin: true } })]) {
    for (const text of ["/log acids 17/20", "/group post here", "/deletedata"])
      expect((await person.send(text)).text).toContain("only for one class");
  }
  expect(["students", "groups", "events", "drafts"].map((table) => world.count(table))).toEqual([0, 0, 0, 0]);

  expect((await world.person(1, { groupChat: { id: "700" } }).send("/leaderboard")).text).toContain("Nobody is on");
  for (const id of [1, 9]) expect((await world.person(id).send("/log acids 17/20")).text).toContain("next review");

  logFor(world, stranger, "from before the list 85%");
  await stranger.send("/deletedata");
  expect((await stranger.press("Delete everything")).text).toContain("Deleted");
});
