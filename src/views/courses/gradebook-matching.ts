import { type Button, line, type Reply } from "../../chat/reply.js";
import { clip } from "../../core/text.js";
import { shortDateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { nameWords } from "../../parsing/names.js";
import type { CourseTopic } from "../../planning/course.js";
import type { SheetStudent } from "../../study/courses/gradebook.js";
import type { Sheet } from "../../study/courses/send-marks.js";
import { questionClosedView } from "../common.js";
import { pickerRows, ticked } from "../paging.js";
import { testWords } from "./gradebook.js";
import { stepButton, typeTestDate, typeTestName, typeTotal } from "./gradebook-buttons.js";
import { followerWords } from "./list.js";

const SUGGESTIONS_A_PAGE = 15;
const LONGEST_NAME = 40;

const backButton = (sheet: Sheet, t: Translator): Button => stepButton(t.text("gradebook.back"), sheet, "home");

export function testsView(sheet: Sheet, page: number, t: Translator): Reply {
  const rows = pickerRows(
    [...sheet.tests.entries()],
    page,
    {
      buttonFor: ([index, test]) => stepButton(testWords(test, t), sheet, "test", index),
      turnTo: (label, to) => stepButton(label, sheet, "tests", to),
    },
    t,
  );
  return { lines: [t("gradebook.tests")], buttons: [...rows, [backButton(sheet, t)]] };
}

export function testView(sheet: Sheet, at: number, page: number, t: Translator): Reply {
  const test = sheet.tests[at];
  if (!test) return questionClosedView(t);
  const { name, topics, outOf, day, earlier, likeliest } = test;
  const buttonFor = (topic: CourseTopic): Button =>
    stepButton(
      ticked(
        topic.name,
        topics.some(({ id }) => id === topic.id),
      ),
      sheet,
      "map",
      at,
      topic.id,
    );
  const rows = pickerRows(
    sheet.topics,
    page,
    { buttonFor, turnTo: (label, to) => stepButton(label, sheet, "test", at, to) },
    t,
  );
  const typed = { ...sheet.seal, at };
  const turning = rows.pop() ?? [];
  const other =
    likeliest &&
    stepButton(
      t.text(earlier ? "gradebook.asNew" : "gradebook.asCorrection"),
      sheet,
      "same",
      at,
      earlier ? 0 : likeliest.id,
    );
  return {
    lines: [t("gradebook.test", { name })],
    buttons: [
      ...rows,
      [
        typeTestName.button(t.text("gradebook.name.button"), typed),
        typeTestDate.button(`📅 ${shortDateWords(day, t)}`, typed),
        ...(outOf === null ? [] : [typeTotal.button(t.text("gradebook.total.change", { outOf }), typed)]),
        ...(other ? [other] : []),
      ],
      [
        ...turning,
        stepButton(t.text("gradebook.leaveOut"), sheet, "map", at),
        stepButton(t.text("gradebook.done"), sheet, "home"),
      ],
    ],
  };
}

function pairWords({ name, followerId, suggestedId }: SheetStudent, { followers }: Sheet, t: Translator): string {
  const follower = followers.find(({ id }) => id === (followerId ?? suggestedId));
  return `${clip(name, LONGEST_NAME)} → ${follower ? followerWords(follower, t) : "?"}`;
}

export function suggestionsView(sheet: Sheet, t: Translator): Reply {
  const shown = [...sheet.students.entries()].filter(([, { suggestedId }]) => suggestedId).slice(0, SUGGESTIONS_A_PAGE);
  const confirm = stepButton(
    t.text("gradebook.confirm", { count: shown.length }),
    sheet,
    "yes",
    shown[0]?.[0],
    shown.at(-1)?.[0],
  );
  return {
    lines: [t("gradebook.suggestions"), ...shown.map(([, student]) => line`• ${pairWords(student, sheet, t)}`)],
    buttons: [
      shown.length > 0 ? [confirm] : [],
      [stepButton(t.text("gradebook.changeOne"), sheet, "rows"), backButton(sheet, t)],
    ],
  };
}

/** Those with no follower come first. */
export function rowsView(sheet: Sheet, page: number, t: Translator): Reply {
  const rank = ({ followerId, suggestedId }: SheetStudent): number => (followerId ? 2 : suggestedId ? 1 : 0);
  const students = [...sheet.students.entries()]
    .filter(([, { isTwin }]) => !isTwin)
    .sort(([, a], [, b]) => rank(a) - rank(b));
  const rows = pickerRows(
    students,
    page,
    {
      buttonFor: ([index, { name, followerId }]) =>
        stepButton(ticked(name, followerId !== undefined), sheet, "row", index),
      turnTo: (label, to) => stepButton(label, sheet, "rows", to),
    },
    t,
  );
  return { lines: [t("gradebook.rows")], buttons: [...rows, [backButton(sheet, t)]] };
}

/** Followers whose names are most like the row's come first, and those who are another row last. */
export function rowView(sheet: Sheet, at: number, page: number, t: Translator): Reply {
  const { name = "", id, followerId } = sheet.students[at] ?? {};
  const starts = nameWords(name).map((word) => word.slice(0, 3));
  const taken = new Set(sheet.students.map((student) => student.followerId));
  const followers = sheet.followers
    .map((follower) => {
      const likeness = starts.filter((start) => nameWords(follower.name).some((word) => word.startsWith(start))).length;
      return { follower, rank: taken.has(follower.id) && follower.id !== followerId ? -1 : likeness };
    })
    .sort((a, b) => b.rank - a.rank);
  const rows = pickerRows(
    followers,
    page,
    {
      buttonFor: ({ follower }) =>
        stepButton(ticked(followerWords(follower, t), follower.id === followerId), sheet, "is", at, follower.id),
      turnTo: (label, to) => stepButton(label, sheet, "row", at, to),
    },
    t,
  );
  return {
    lines: [t("gradebook.row", { name: id && id !== name ? `${name} (${clip(id, LONGEST_NAME)})` : name })],
    buttons: [
      ...rows,
      [stepButton(t.text("gradebook.nobody"), sheet, "is", at), stepButton(t.text("gradebook.back"), sheet, "rows")],
    ],
  };
}
