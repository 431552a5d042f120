import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { createLog } from "../../src/cli/logger.js";
import { type Bots, startBots } from "../../src/cli/serve.js";
import { type Environment, readConfig } from "../../src/config.js";
import { createDispatcher } from "../../src/dispatch/dispatcher.js";
import { withIllustration } from "../../src/dispatch/illustration.js";
import { planReport } from "../../src/formats/plan.js";
import { retentionReport } from "../../src/formats/report.js";
import { readPath } from "../../src/parsing/names.js";
import { readTimeOfDay } from "../../src/parsing/times.js";
import { DAY_MS } from "../../src/scheduling/day.js";
import { decodeMark } from "../../src/scheduling/mark.js";
import { closeDatabase, openDatabase } from "../../src/store/connection.js";
import { contextFor } from "../../src/study/core/context.js";
import type { Services } from "../../src/study/core/services.js";
import { recordMarks } from "../../src/study/marks/record.js";
import { planReportDataOf, reportDataOf } from "../../src/study/progress/report.js";
import { setReminderTime } from "../../src/study/reminders/reminders.js";
import { createServices } from "../../src/study/start.js";
import { onCleanup, scratchFolder } from "./cleanup.js";
import { DiscordPerson, type GroupChat, type Person, TelegramPerson, TerminalPerson } from "./people.js";
import { DISCORD_TOKEN, DiscordStandIn } from "./stand-ins/discord.js";
import type { Json } from "./stand-ins/server.js";
import { TELEGRAM_TOKEN, TelegramStandIn } from "./stand-ins/telegram.js";

export type Platform = "discord" | "telegram" | "terminal";

export const PLATFORMS = ["discord", "telegram", "terminal"] as const;
export const BOT_PLATFORMS = ["discord", "telegram"] as const;

/** A Monday. */
export const START = "2027-01-04T12:00:00Z";

/** The whole product on a real database file and a set clock, with stand-ins for the platforms. */
export class World {
  now = Date.parse(START);
  readonly folder = scratchFolder();
  readonly discord = new DiscordStandIn();
  readonly telegram = new TelegramStandIn();
  readonly logs: Json[] = [];
  services!: Services;
  bots!: Bots;
  private readonly terminals: TerminalPerson[] = [];
  private isRunning = false;

  private constructor(
    private readonly platforms: Platform[],
    public environment: Environment,
  ) {}

  static async open(platforms: Platform | Platform[] = "terminal", environment: Environment = {}) {
    const world = new World([platforms].flat(), environment);
    world.telegram.clock = () => world.now;
    await Promise.all([world.discord.listen(), world.telegram.listen()]);
    onCleanup(async () => {
      await world.stop();
      await Promise.all([world.discord.close(), world.telegram.close()]);
      expect([...world.discord.violations, ...world.telegram.violations]).toEqual([]);
      expect(world.logs.filter(({ level }) => level === "error")).toEqual([]);
    });
    await world.start();
    return world;
  }

  private get app() {
    const config = readConfig({
      DISCORD_TOKEN: this.platforms.includes("discord") ? DISCORD_TOKEN : "",
      TELEGRAM_TOKEN: this.platforms.includes("telegram") ? TELEGRAM_TOKEN : "",
      DISCORD_API_ROOT: `${this.discord.root}/api`,
      TELEGRAM_API_ROOT: this.telegram.root,
      DATABASE_PATH: join(this.folder, "ebbing.db"),
      ...this.environment,
    });
    return {
      config,
      services: this.services,
      log: createLog(config, (line) => this.logs.push(JSON.parse(line))),
    };
  }

  async start() {
    this.services = createServices(openDatabase(this.app.config.databasePath), () => this.now, "UTC");
    this.bots = startBots(this.app);
    this.isRunning = true;
    await Promise.race([this.bots.ready, this.bots.failure]);
    for (const person of this.terminals) this.openTerminal(person);
    await this.pass();
  }

  async stop() {
    if (!this.isRunning) return;
    this.isRunning = false;
    await this.bots.stop();
    closeDatabase(this.services.db);
  }

  async restart(at?: string) {
    await this.stop();
    if (at) this.now = Date.parse(at);
    await this.start();
  }

  pass() {
    return this.bots.delivery.pass();
  }

  /** Moves the clock, and runs the pass that cron would. */
  travelTo(instant: string) {
    this.now = Date.parse(instant);
    return this.pass();
  }

  skipDays(days: number) {
    this.now += days * DAY_MS;
    return this.pass();
  }

  /** Someone whose app is in a language. */
  speaker(locale: string, ...details: Parameters<World["person"]>): Person {
    return Object.assign(this.person(...details), { locale });
  }

  person(
    id = 1,
    {
      name,
      groupChat,
      platform = this.platforms[0],
    }: { name?: string; groupChat?: GroupChat; platform?: Platform } = {},
  ): Person {
    if (platform === "discord") return new DiscordPerson(this.discord, id, name, groupChat);
    if (platform === "telegram") return new TelegramPerson(this.telegram, id, name, groupChat);
    const person = new TerminalPerson(id, join(this.folder, "files"));
    person.save = ({ name: fileName, bytes }) => {
      writeFileSync(join(this.folder, fileName), bytes);
      return join(this.folder, fileName);
    };
    this.terminals.push(person);
    this.openTerminal(person);
    return person;
  }

  private openTerminal(person: TerminalPerson) {
    const dispatcher = createDispatcher({
      ...this.app,

      operator: this.app.config.operator,
      platforms: {
        ...this.bots.delivery.platforms,
        wakeDelivery: () => undefined,
      },
      commandsPerMinute: Infinity,
    });
    void this.bots.delivery.add(withIllustration(person.open(dispatcher), dispatcher.illustrate));
  }

  /** Gives each person a mark today and a reminder time, without a word to the platform. */
  enrol(people: Person[], time: string) {
    for (const person of people) {
      const context = this.contextOf(person);
      const topic = { subject: "", section: "", name: "acids" };
      recordMarks(context, [{ topic, mark: { kind: "percent", percent: 85 }, day: context.today }]);
      setReminderTime(context, readTimeOfDay(time));
    }
  }

  contextOf({ caller }: Person) {
    return contextFor(this.services, caller);
  }

  report(person: Person): Json {
    return retentionReport(reportDataOf(this.contextOf(person)), "student");
  }

  async plan(person: Person): Promise<Json> {
    return planReport(await planReportDataOf(this.contextOf(person)));
  }

  topic(person: Person, name: string): Json {
    return this.report(person).topics.find((topic: Json) => topic.name === name);
  }

  count(table: string) {
    return this.services.db.$client.prepare(`select count(*) from ${table}`).pluck().get();
  }

  /** The database file and its log, as text. */
  databaseBytes() {
    const path = join(this.folder, "ebbing.db");
    return readFileSync(path, "latin1") + readFileSync(`${path}-wal`, "latin1");
  }

  /** Takes the errors logged so far, which would otherwise fail the test. */
  takeErrors() {
    return this.logs.splice(0).filter(({ level }) => level === "error");
  }
}

/** A world with one student in it. */
export async function student(platform: Platform = "terminal") {
  const world = await World.open(platform);
  return { world, me: world.person() };
}

export const labels = ({ buttons }: { buttons: { label: string }[] }) => buttons.map(({ label }) => label);

/** Records `topic mark` pairs through the service, for tests in which the talk is not the point. */
export function logFor(world: World, { caller }: Pick<Person, "caller">, ...pairs: string[]) {
  const context = contextFor(world.services, caller);
  const marks = pairs.map((pair) => {
    const cut = pair.lastIndexOf(" ");
    return { topic: readPath(pair.slice(0, cut)), mark: decodeMark(pair.slice(cut + 1)), day: context.today };
  });
  return recordMarks(context, marks);
}
