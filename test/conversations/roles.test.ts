import { expect, test } from "vitest";
import { MINUTE_MS } from "../../src/scheduling/day.js";
import { logFor, World } from "../support/world.js";

const MANAGE_ROLES = String(1n << 28n);

async function server() {
  const world = await World.open("discord");
  const [admin, ann, bo] = [1, 2, 3].map((id) => world.person(id, { groupChat: { id: "700", isAdmin: id === 1 } }));
  const role = { id: "7", name: "Regular", permissions: "2048", position: 2 };
  const own = Object.assign(world.discord.roles[1], { permissions: MANAGE_ROLES });
  world.discord.roles.push(role);
  for (const person of [ann, bo]) await person.send("/group join");
  const holders = async () => {
    await world.pass();
    world.now += 10 * MINUTE_MS;
    await world.pass();
    return [ann, bo].map(({ caller }) => world.discord.heldRoles.has(`700:${caller.userId}:7`));
  };
  const choose = async (days) =>
    admin.press("Regular opens nothing private", { on: await admin.send(`/group role ${days} -> 7`) });
  return { world, admin, ann, bo, role, own, holders, choose };
}

test("a role is given and announced at its streak, and taken back when that ends", async () => {
  const { world, ann, bo, holders, choose } = await server();
  expect((await choose(2)).text).toContain("Regular at 2 days");
  for (const person of [ann, bo]) logFor(world, person, "a 10%");
  expect(await holders()).toEqual([false, false]);
  await world.skipDays(1);
  logFor(world, ann, "a 10%");
  expect(await holders()).toEqual([true, false]);
  await world.pass();
  expect(ann.inbox().map(({ text }) => text)).toEqual([
    expect.stringMatching(/2 days running! You’ve earned the Regular role/),
  ]);
  await world.skipDays(3);
  expect(await holders()).toEqual([false, false]);
});

test.each([
  ["leaves the board", ({ ann }) => ann.send("/group leave")],
  ["is barred", async ({ admin }) => admin.press("Student", { on: await admin.send("/group bar") })],
  ["erases their data", async ({ ann }) => ann.press("Delete everything", { on: await ann.send("/deletedata") })],
  ["is in a server that drops it", ({ admin }) => admin.send("/group role 1")],
  ["would gain rights by it", ({ role }) => Object.assign(role, { permissions: "8" })],
])("a role is taken back from someone who %s", async (_, act) => {
  const all = await server();
  await all.choose(1);
  logFor(all.world, all.ann, "a 10%");
  expect(await all.holders()).toEqual([true, false]);
  await act(all);
  expect(await all.holders()).toEqual([false, false]);
  expect(all.world.count("given_roles")).toBe(0);
});

test.each([
  ["lack the Manage Roles permission", ({ own }) => Object.assign(own, { permissions: "0" })],
  ["Regular isn’t below my own role", ({ role }) => Object.assign(role, { position: 6 })],
  ["more than an ordinary member’s rights", ({ role }) => Object.assign(role, { permissions: String(1 << 13) })],
  ["more than an ordinary member’s rights", ({ role }) => Object.assign(role, { permissions: String(1n << 60n) })],
  [
    "more than an ordinary member’s rights",
    ({ world }) =>
      world.discord.channels.push({
        permission_overwrites: [
          { id: "700", allow: "0", deny: "1024" },
          { id: "7", allow: "1024", deny: "0" },
        ],
      }),
  ],
  ["managed by Discord", ({ role }) => Object.assign(role, { managed: true })],
])("an admin is told “%s”, whether that was so at first or came later", async (words, spoil) => {
  const all = await server();
  await all.choose(1);
  await all.holders();
  spoil(all);
  logFor(all.world, all.ann, "a 10%");
  expect((await all.admin.send("/group role 5 -> 7")).text).toContain(words);
  expect((await all.admin.send("/group role")).text).toMatch(new RegExp(`Regular at 1 day.*${words}`, "s"));
  expect(await all.holders()).toEqual([false, false]);
});

test("only an admin of a Discord server chooses roles", async () => {
  const { ann } = await server();
  expect((await ann.send("/group role 1 -> 7")).text).toContain("Only this group’s admins");
  const telegram = await World.open("telegram");
  expect((await telegram.person(1, { groupChat: { id: "7", isAdmin: true } }).send("/group role 7")).text).toContain(
    "Only a Discord server",
  );
});

test("a role that may open a hidden channel is given to nobody until an admin has confirmed it", async () => {
  const { world, admin, ann, holders } = await server();
  world.discord.channels.push({ isHidden: true, permission_overwrites: [{ id: "7", allow: "1024", deny: "0" }] });
  logFor(world, ann, "a 10%");
  const asked = await admin.send("/group role 1 -> 7");
  expect(asked.text).toContain("I’m not giving Regular yet");
  expect((await ann.press(/opens nothing/, { on: asked })).text).not.toContain("Regular");
  expect(await holders()).toEqual([false, false]);
});

test.each([
  ["/group role 1", "1-day streak"],
  ["/group role 1 ->  -> Keen", "Keen"],
])("%s makes a role with no permissions, and gives it", async (command, name) => {
  const { world, admin, ann, own, holders } = await server();
  own.permissions = "0";
  expect((await admin.send(command)).text).toContain("lack the Manage Roles permission");
  own.permissions = MANAGE_ROLES;
  logFor(world, ann, "a 10%");
  await admin.send(command);
  await holders();
  const made = world.discord.roles.at(-1);
  expect(made).toMatchObject({ name, permissions: "0" });
  expect([...world.discord.heldRoles]).toEqual([`700:${ann.caller.userId}:${made.id}`]);
});

test("a role that was chosen before roles had to be confirmed is taken back until it is", async () => {
  const { world, admin, ann, holders, choose } = await server();
  await choose(1);
  logFor(world, ann, "a 10%");
  await holders();
  world.services.db.$client.exec("update streak_roles set is_approved = false");
  expect(await holders()).toEqual([false, false]);
  await admin.press(/opens nothing/, { on: await admin.send("/group role") });
  expect(await holders()).toEqual([true, false]);
});
