import type { GetICUArgs } from "@schummar/icu-type-parser";
import type { Line, Span } from "../chat/reply.js";
import type { Message } from "../core/message.js";
import { account } from "./en/account.js";
import { common } from "./en/common.js";
import { courses } from "./en/courses.js";
import { dispatch } from "./en/dispatch.js";
import { exams } from "./en/exams.js";
import { exporting } from "./en/export.js";
import { files } from "./en/files.js";
import { games } from "./en/games.js";
import { groups } from "./en/groups.js";
import { help } from "./en/help.js";
import { importing } from "./en/import.js";
import { language } from "./en/language.js";
import { log } from "./en/log.js";
import { markbook } from "./en/markbook.js";
import { papers } from "./en/papers.js";
import { parsing } from "./en/parsing.js";
import { platforms } from "./en/platforms.js";
import { progress } from "./en/progress.js";
import { questions } from "./en/questions.js";
import { reminders } from "./en/reminders.js";
import { settings } from "./en/settings.js";
import { today } from "./en/today.js";
import { topics } from "./en/topics.js";
import { undo } from "./en/undo.js";

type English = typeof common &
  typeof undo &
  typeof dispatch &
  typeof help &
  typeof log &
  typeof today &
  typeof topics &
  typeof progress &
  typeof papers &
  typeof questions &
  typeof exams &
  typeof reminders &
  typeof settings &
  typeof language &
  typeof account &
  typeof groups &
  typeof courses &
  typeof markbook &
  typeof games &
  typeof importing &
  typeof exporting &
  typeof files &
  typeof parsing &
  typeof platforms;

export const ENGLISH: English = {
  ...common,
  ...undo,
  ...dispatch,
  ...help,
  ...log,
  ...today,
  ...topics,
  ...progress,
  ...papers,
  ...questions,
  ...exams,
  ...reminders,
  ...settings,
  ...language,
  ...account,
  ...groups,
  ...courses,
  ...markbook,
  ...games,
  ...importing,
  ...exporting,
  ...files,
  ...parsing,
  ...platforms,
};

/** A date is given in milliseconds, and is read in UTC. */
type ArgumentTypes = {
  ICUArgument: string | number | Span | Line | Message;
  ICUNumberArgument: number;
  ICUDateArgument: number;
};

type EnglishArguments = { [C in keyof English]: GetICUArgs<English[C], ArgumentTypes> };

declare module "../core/message.js" {
  interface MessageArguments extends EnglishArguments {}
}
