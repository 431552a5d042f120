import { BLANK, type Button, type Line, line, type Reply, say, sentences, strong } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import { someOf } from "../../planning/course.js";
import type { SheetTest } from "../../study/courses/gradebook.js";
import type { Sending, Sheet } from "../../study/courses/send-marks.js";
import { andMoreLines, namesOf } from "../common.js";
import { undoButtons } from "../undo.js";
import { courseName } from "./changes.js";
import { stepButton, typeTotal } from "./gradebook-buttons.js";

const [MOST_TESTS, MOST_FAULTS, MOST_NAMES] = [8, 3, 3];

export function testWords({ name, topicId, outOf }: SheetTest, { topics }: Sheet, t: Translator): string {
  return `${name}${outOf ? ` /${outOf}` : ""} → ${topics.find(({ id }) => id === topicId)?.name ?? t.text("gradebook.leftOut")}`;
}

function faultLines({ faults }: Sending, t: Translator): Line[] {
  return [
    ...faults.slice(0, MOST_FAULTS).map((fault) => t("gradebook.fault", fault)),
    ...andMoreLines(faults.length - MOST_FAULTS, t),
  ];
}

function countsLine({ newCount, correctedCount, withdrawnCount, repeatedCount }: Sending, t: Translator): Line {
  const counts = Object.entries({
    new: newCount,
    corrected: correctedCount,
    withdrawn: withdrawnCount,
    repeated: repeatedCount,
  });
  return t.list(
    counts.flatMap(([kind, count]) => (count > 0 ? t.text("gradebook.count", { kind, count }) : [])).map(strong),
  );
}

/** The one thing that has to be done next. */
function nextButtons(sheet: Sheet, t: Translator): Button[] {
  const {
    seal,
    tests,
    students,
    totalless: [at],
    sending,
  } = sheet;
  const suggestedCount = students.filter(({ suggestedId }) => suggestedId).length;
  const count = sending.marks.length;
  return [
    ...(at === undefined
      ? []
      : [typeTotal.button(t.text("gradebook.total.button", { name: tests[at]?.name ?? "" }), { ...seal, at })]),
    ...(suggestedCount > 0
      ? [stepButton(t.text("gradebook.checkNames", { count: suggestedCount }), sheet, "names")]
      : []),
    ...(at === undefined && count > 0 ? [stepButton(t.text("gradebook.send", { count }), sheet, "send")] : []),
  ];
}

export function gradebookView(sheet: Sheet, t: Translator): Reply {
  const { course, tests, students, totalless, sending, isNew } = sheet;
  const named = (isIn: (student: (typeof students)[number]) => unknown): string[] =>
    students.filter(isIn).map(({ name }) => name);
  const matched = named(({ followerId }) => followerId).length;
  const suggested = named(({ suggestedId }) => suggestedId).length;
  const twins = someOf(named(({ isTwin }) => isTwin));
  const others = someOf(named(({ followerId, suggestedId, isTwin }) => !followerId && !suggestedId && !isTwin));
  const hasCounts = sending.marks.length + sending.repeatedCount > 0;
  const couldBeNew = isNew || sending.correctedCount + sending.withdrawnCount > 0;
  return {
    lines: [
      t("gradebook.heading", { name: courseName(course, t), students: students.length, tests: tests.length }),
      ...tests.slice(0, MOST_TESTS).map((test) => line`• ${testWords(test, sheet, t)}`),
      ...andMoreLines(tests.length - MOST_TESTS, t),
      BLANK,
      sentences(
        t("gradebook.matched", { count: matched }),
        suggested > 0 && t("gradebook.suggested", { count: suggested }),
        others.count > 0 && t("gradebook.unmatched", { names: namesOf(others, MOST_NAMES, t) }),
        twins.count > 0 && t("gradebook.twins", { names: namesOf(twins, MOST_NAMES, t) }),
      ),
      ...(totalless.length > 0 ? [t("gradebook.totalless", { count: totalless.length })] : faultLines(sending, t)),
      hasCounts ? t("gradebook.counts", { counts: countsLine(sending, t) }) : t("gradebook.nothingYet"),
    ],
    buttons: [
      nextButtons(sheet, t),
      [
        stepButton(t.text("gradebook.tests.button"), sheet, "tests"),
        stepButton(t.text("gradebook.rows.button"), sheet, "rows"),
      ],
      [
        ...(couldBeNew
          ? [stepButton(t.text(isNew ? "gradebook.asCorrections" : "gradebook.asNew"), sheet, "new", 0, Number(!isNew))]
          : []),
        stepButton(t.text("gradebook.cancel"), sheet, "stop"),
      ],
    ],
  };
}

export function gradebookSentView(sent: Sending & { changeId?: number }, t: Translator): Reply {
  if (sent.changeId === undefined) return say(t("course.unchanged"));
  return {
    lines: [t("gradebook.sent", { counts: countsLine(sent, t) }), ...faultLines(sent, t)],
    buttons: [undoButtons(sent.changeId, t)],
  };
}

export const gradebookCancelledView = (t: Translator): Reply => say(t("course.cancelled"));
