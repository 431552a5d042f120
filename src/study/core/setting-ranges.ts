import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { GRADE_NAME } from "../../parsing/grade-table.js";
import { nameKey } from "../../parsing/names.js";
import { HIGHEST_CARD_LIMIT } from "../../planning/cards.js";
import { HIGHEST_DAILY_LIMIT } from "../../planning/limit-advice.js";
import { EVERY_DAY } from "../../scheduling/day.js";
import type { GradeTable } from "../../scheduling/grades.js";
import { HIGHEST_PASS_MARK, LOWEST_PASS_MARK } from "../../scheduling/pass-marks.js";
import { DAY_START_RANGE, STARTING_EASE_RANGE, scaledRange, TARGET_RANGE } from "../../scheduling/ranges.js";
import type { Student } from "./context.js";

const isWithin = (value: number, lowest: number, highest: number): boolean => value >= lowest && value <= highest;
const isWhole = (value: number, lowest: number, highest: number): boolean =>
  Number.isInteger(value) && isWithin(value, lowest, highest);

const LIMIT = { lowest: 1, highest: HIGHEST_DAILY_LIMIT };
const PASS_MARK = { lowest: LOWEST_PASS_MARK, highest: HIGHEST_PASS_MARK };
const HIGHEST_SCALE = 1_000;
const MOST_GRADES = 20;
const LAST_MINUTE = 24 * 60 - 1;

/** Every change of settings comes through here, whether it was typed, tapped or imported. */
export function checkSettings(patch: Partial<Student>): void {
  const { dailyLimit, weekendLimit, passMark, subjectPassMarks = [], target, dayStartHour, startingEase } = patch;
  const { restDays, reminderDays, reminderMinute } = patch;
  if (dailyLimit !== undefined && !isWhole(dailyLimit, LIMIT.lowest, LIMIT.highest))
    throw new Refusal(message("settings.limit.range", LIMIT), message("settings.limit.example"));
  if (!isWhole(patch.cardLimit ?? 1, 1, HIGHEST_CARD_LIMIT))
    throw new Refusal(
      message("settings.cards.range", { highest: HIGHEST_CARD_LIMIT }),
      message("settings.cards.example"),
    );
  if (!isWhole(patch.newCardLimit ?? 0, 0, HIGHEST_CARD_LIMIT))
    throw new Refusal(
      message("settings.newcards.range", { highest: HIGHEST_CARD_LIMIT }),
      message("settings.newcards.example"),
    );
  if (weekendLimit === 0) throw new Refusal(message("settings.weekend.zero"));
  if (!isWhole(weekendLimit ?? 1, LIMIT.lowest, LIMIT.highest))
    throw new Refusal(message("settings.weekend.range", LIMIT), message("settings.weekend.example"));
  for (const value of [passMark ?? PASS_MARK.lowest, ...subjectPassMarks.map((own) => own.passMark)]) {
    if (!isWhole(value, PASS_MARK.lowest, PASS_MARK.highest))
      throw new Refusal(message("settings.pass.range", PASS_MARK), message("settings.pass.example"));
  }
  if (!isWhole(patch.bareScale ?? 2, 2, HIGHEST_SCALE))
    throw new Refusal(message("settings.scale.range", { highest: HIGHEST_SCALE }), message("settings.scale.example"));
  for (const { table } of patch.gradeChoices ?? []) checkGradeTable(table);
  if (target !== undefined && !isWithin(target, TARGET_RANGE.lowest, TARGET_RANGE.highest))
    throw new Refusal(
      message("settings.target.range", scaledRange(TARGET_RANGE, 100)),
      message("settings.target.example"),
    );
  if (dayStartHour !== undefined && !isWhole(dayStartHour, DAY_START_RANGE.lowest, DAY_START_RANGE.highest))
    throw new Refusal(message("settings.daystart.range", DAY_START_RANGE), message("settings.daystart.example"));
  if (startingEase !== undefined && !isWhole(startingEase, STARTING_EASE_RANGE.lowest, STARTING_EASE_RANGE.highest))
    throw new Refusal(
      message("settings.ease.range", scaledRange(STARTING_EASE_RANGE, 0.01)),
      message("settings.ease.example"),
    );
  if (restDays !== undefined && !isWhole(restDays, 0, EVERY_DAY - 1))
    throw new Refusal(message("settings.restdays.all"), message("remind.pause.example"));
  if (reminderDays !== undefined && !isWhole(reminderDays, 1, EVERY_DAY))
    throw new Refusal(message("remind.days.none"));
  if (!isWhole(reminderMinute ?? 0, 0, LAST_MINUTE)) throw new Refusal(message("settings.reminderMinute.range"));
}

function checkGradeTable(table: GradeTable): void {
  const isSound = table.every(
    ([grade, lowest], index) =>
      GRADE_NAME.test(grade) &&
      isWithin(lowest, 0, table[index - 1]?.[1] ?? 100) &&
      table.findIndex(([other]) => nameKey(other) === nameKey(grade)) === index,
  );
  if (!isSound || !isWithin(table.length, 2, MOST_GRADES))
    throw new Refusal(message("settings.grades.unsound", { most: MOST_GRADES }), message("settings.grades.ownExample"));
}
