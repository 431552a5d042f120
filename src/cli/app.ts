import { existsSync } from "node:fs";
import { Temporal } from "temporal-polyfill";
import { terminalCaller } from "../adapters/terminal/terminal.js";
import type { Caller } from "../chat/request.js";
import { type Config, readConfig, readEnvFile } from "../config.js";
import type { Log } from "../core/log.js";
import { OperatorError } from "../core/operator-error.js";
import { excerpt } from "../core/text.js";
import { EXPORT_FILE_NAMES } from "../formats/export.js";
import { makeDataPrivate, makePrivate } from "../operations/private-files.js";
import type { Instant } from "../scheduling/study-day.js";
import { closeDatabase, openDatabase } from "../store/connection.js";
import { settleAllStudents } from "../study/account/recovery.js";
import { contextFor, type StudentContext } from "../study/core/context.js";
import type { Services } from "../study/core/services.js";

import { createServices } from "../study/start.js";
import { createLog } from "./logger.js";

export interface Flags {
  db?: string;
  user: string;
  now?: string;
}

/** What every `ebbing` command starts from. */
export interface App {
  config: Config;
  services: Services;
  log: Log;
}

export const findEnvPath = (): string => process.env.EBBING_ENV_FILE || ".env";

/** A named file may be shared with a service's user through its group. */
export const makeEnvPrivate = (): void => makePrivate(findEnvPath(), Boolean(process.env.EBBING_ENV_FILE));

export function configOf({ db }: Flags): Config {
  const named = process.env.EBBING_ENV_FILE;
  if (named && !existsSync(named)) throw new OperatorError(`EBBING_ENV_FILE names ${named}, which does not exist.`);
  makeEnvPrivate();
  return readConfig(readEnvFile(findEnvPath()), process.env, { DATABASE_PATH: db });
}

/** Besides exports, the terminal saves these, which show marks too. */
const OTHER_SAVED_FILES = ["course.json", "course-report.csv", "curve.png", "marks.png", "report.png", "topics.png"];

export async function withApp(config: Config, { now }: Flags, run: (app: App) => Promise<void> | void): Promise<void> {
  const { databasePath, defaultZone } = config;
  const offsetMs = now === undefined ? 0 : readInstant(now, defaultZone) - Date.now();
  const db = openDatabase(databasePath);
  const services = createServices(db, () => Date.now() + offsetMs, defaultZone);
  try {
    makeDataPrivate(databasePath, [...Object.values(EXPORT_FILE_NAMES), ...OTHER_SAVED_FILES]);
    settleAllStudents(services);
    await run({
      config,
      services,
      log: createLog(config, (line) => process.stderr.write(line)),
    });
  } finally {
    closeDatabase(db);
  }
}

/** With no offset it is the default zone's time, and a bare date is its noon. */
function readInstant(text: string, zone: string): Instant {
  try {
    if (/[T ].*(Z|[+-]\d\d(:?\d\d)?)$/i.test(text)) return Temporal.Instant.from(text).epochMilliseconds;
    return Temporal.PlainDateTime.from(/[T ]/i.test(text) ? text : `${text}T12:00`).toZonedDateTime(zone)
      .epochMilliseconds;
  } catch {
    throw new OperatorError(`--now needs an instant such as 2026-12-03T18:30:00Z, not “${excerpt(text)}”.`);
  }
}

export const contextOf = ({ services }: App, user: string): StudentContext => contextFor(services, callerNamed(user));

/** `telegram:ID`, `discord:ID`, or else a terminal user's name. */
export function callerNamed(user: string): Caller {
  const [, platform, userId = ""] = /^(telegram|discord):(.*)$/.exec(user) ?? [];
  if (platform ? !/^\d+$/.test(userId) : !user.trim()) {
    throw new OperatorError(
      `“${excerpt(user)}” is not a user. Give a name, or telegram:ID or discord:ID with the id in digits.`,
    );
  }
  return platform ? { platform, userId } : terminalCaller(user);
}
