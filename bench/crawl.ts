import { decodeCall } from "../src/chat/button.js";
import { FEATURES } from "../src/commands/features.js";
import { REGISTRY } from "../src/dispatch/resolve.js";
import { english } from "../src/language/translator.js";
import { upload } from "../test/support/files.js";
import { BANK } from "../test/support/games.js";
import { World } from "../test/support/world.js";
import { addStudents, NOW } from "./population.js";
import { type Timing, timeRequest } from "./stopwatch.js";

const COMMANDS = FEATURES.flatMap((feature) =>
  "run" in feature ? feature : feature.subcommands.map((own) => ({ ...own, name: `${feature.name} ${own.name}` })),
);
const SET_UP = [
  "/topics add Chemistry > Acids; Moles; Rates; Atoms",
  "/log Acids 9/20, Moles 17/20",
  "/question add Acids -> What is pH 7? -> Neutral -> Acidic",
  "/topics add el gato = cat",
  "/exam add Subject 1 2027-05-14",
];
/** These reach what the commands' own examples do not. */
const VARIANTS = [
  ...["", "workload", "calendar", "grades"].map((kind) => `/stats ${kind}`),
  ...["json", "csv", "tracker", "fluent", "ics", "anki"].map((format) => `/export ${format}`),
  ...["month", "all", "streak", "retention", "today", "card"].map((board) => `/leaderboard ${board}`),
  ...[
    "/due",
    "/due all",
    "/review",
    "/quiz",
    "/plan",
    "/topics list",
    "/question list",
    "/log Acidz 12",
    "/course play",
  ],
  ...["/course report", "/course show", "/course quiz Moles", "/course test Moles -> 20", "/course link"],
  ...["/topics archive Subject 2", "/undo", "/topics delete Subject 3", "/undo"],
];
const FILES = {
  "/import": "Topic,Mark,Date\nSalts,17,03/04/2026\nGases,oops,03/04/2026",
  "/course add": "Topic,Question,Answer\nAtoms,What has no charge?,A neutron",
  "/course marks": "Student,Moles /20\nStudent,7",
};
/** What these take away, the commands after them need. */
const LAST = /^\/(course (leave|end|detach)|group (leave|bar|remove)|deletedata)/;
const DEEPEST = 6;

/** Runs each command, and presses each new kind of button that it leads to, for one student on one platform. */
export async function crawl(platform, topicCount: number): Promise<Timing[]> {
  const world = await World.open(platform);
  world.now = NOW;
  world[platform].longestWaitMs = 120_000;
  const id = platform === "telegram" ? 1 : 2;
  if (id === 2) addStudents(world.services.db, 1, 1);
  if (topicCount > 0) addStudents(world.services.db, 1, topicCount, 10);
  const [alone, inGroup] = [world.person(id), world.person(id, { groupChat: { id: "700", isAdmin: true } })];
  for (const text of SET_UP) await alone.send(text);
  await inGroup.press("Follow", { on: await inGroup.send("/course new Chemistry", upload(BANK)) });
  await inGroup.send("/group join");

  const timings: Timing[] = [];
  const seen = new Set<string>();
  async function timed(what: string, handler: string, act) {
    world.now += 2_000;
    const { reply, ...timing } = await timeRequest(what, handler, act);
    timings.push(timing);
    return reply;
  }

  /** Presses one button that is new, and goes on from its reply. False when there is none. */
  async function pressNew(me, reply, path: string, depth: number): Promise<boolean> {
    for (const { label, data } of depth < DEEPEST ? reply.buttons : []) {
      const { target, values } = decodeCall(data?.slice(data.indexOf("|") + 1) ?? "");
      const shape = [target, ...values.filter((value) => /^[a-z ]+$/.test(value))].join();
      if (!data || seen.has(shape) || /language/.test(target)) continue;
      seen.add(shape);
      const { ask } = REGISTRY.fromCall({ target, values })?.handler.options?.answer ?? {};
      const answer = ask?.isFile
        ? upload("Salts\nGases")
        : ask && (ask.example ? english.textOf(ask.example) : "Neutral");
      const what = `${path} › ${label}`;
      await pressNew(me, await timed(what, target, () => me.press(label, { on: reply, answer })), what, depth + 1);
      return true;
    }
    return false;
  }

  const examples = COMMANDS.map(({ name, example }) => {
    const text = english.textOf(example).replace(/ \w+:/g, " ");
    return text.startsWith(`/${name}`) && !/language/.test(name) ? text : `/${name}`;
  });
  const texts = [...Object.keys(FILES), ...VARIANTS, ...examples].sort((a, b) => +LAST.test(a) - +LAST.test(b));
  for (const text of texts) {
    const me = /^\/(group|leaderboard|course (play|detach))/.test(text) ? inGroup : alone;
    const { name } = COMMANDS.findLast((command) => `${text} `.startsWith(`/${command.name} `)) ?? {};
    const send = () => me.send(text.trim(), FILES[text] && upload(FILES[text]));
    while (await pressNew(me, await timed(text, name, send), text, 0));
  }
  await world.stop();
  return timings;
}
