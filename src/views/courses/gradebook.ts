import { BLANK, type Button, type Line, line, type Reply, say, sentences, strong } from "../../chat/reply.js";
import { clip } from "../../core/text.js";
import { shortDateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { someOf } from "../../planning/course.js";
import type { Course } from "../../study/courses/reach.js";
import type { Sending, Sheet } from "../../study/courses/send-marks.js";
import type { PlannedTest } from "../../study/courses/sheet-tests.js";
import { andMoreLines, namesOf } from "../common.js";
import { undoButtons } from "../undo.js";
import { courseName } from "./changes.js";
import { pasteMarks, stepButton, typeTotal } from "./gradebook-buttons.js";
import { markbookButton } from "./markbook-buttons.js";

const [MOST_TESTS, MOST_FAULTS, MOST_NAMES] = [8, 3, 3];

export function testWords({ name, topics, outOf }: PlannedTest, t: Translator): string {
  const covered = topics.map((topic) => topic.name).join(", ") || t.text("gradebook.leftOut");
  return `${clip(name, 50)}${outOf ? ` /${outOf}` : ""} → ${clip(covered, 60)}`;
}

function testLine(test: PlannedTest, t: Translator): Line {
  const { earlier, doubt, day, topics } = test;
  const kind =
    topics.length === 0 || doubt
      ? []
      : [t.text(earlier ? "gradebook.isEarlier" : "gradebook.isNew", { date: shortDateWords(day, t) })];
  return line`• ${[testWords(test, t), ...kind].join(" · ")}`;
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

/** The things that have to be settled before the marks can be sent, as a question and its buttons. */
function nextStep(sheet: Sheet, t: Translator): { lines: Line[]; buttons: Button[] } {
  const { seal, tests, students, marks, edited, repeatedCount } = sheet;
  const suggestedCount = students.filter(({ suggestedId }) => suggestedId).length;
  const check =
    suggestedCount > 0 ? [stepButton(t.text("gradebook.checkNames", { count: suggestedCount }), sheet, "names")] : [];
  const totalless = tests.flatMap((test, at) => (test.needsTotal ? { ...test, at } : []));
  const doubts = tests.flatMap(({ name, doubt }, at) => (doubt ? { name, doubt, at } : []));
  const [unsure] = doubts;
  if (totalless[0]) {
    const total = typeTotal.button(t.text("gradebook.total.button", { name: totalless[0].name }), {
      ...seal,
      at: totalless[0].at,
    });
    return { lines: [t("gradebook.totalless", { count: totalless.length })], buttons: [total, ...check] };
  }
  if (unsure) {
    const answers = [
      stepButton(t.text("gradebook.asNew"), sheet, "same", unsure.at),
      stepButton(t.text("gradebook.asCorrection"), sheet, "same", unsure.at, unsure.doubt.id),
      ...(doubts.length > 1
        ? [stepButton(t.text("gradebook.allCorrections", { count: doubts.length }), sheet, "all")]
        : []),
    ];
    const asked = t("gradebook.doubt", {
      name: unsure.name,
      earlier: unsure.doubt.name,
      date: shortDateWords(unsure.doubt.day, t),
    });
    return check.length > 0 ? { lines: [], buttons: check } : { lines: [asked], buttons: answers };
  }
  const count = marks.length;
  const send = count + edited.length > 0 ? [stepButton(t.text("gradebook.send", { count }), sheet, "send")] : [];
  const unplaced = count + repeatedCount > 0 ? -1 : tests.findIndex(({ topics }) => topics.length === 0);
  const place = unplaced >= 0 ? [stepButton(t.text("gradebook.place"), sheet, "test", unplaced)] : [];
  const counts =
    count + repeatedCount > 0 ? t("gradebook.counts", { counts: countsLine(sheet, t) }) : t("gradebook.nothingYet");
  return { lines: [...faultLines(sheet, t), counts], buttons: [...check, ...place, ...send] };
}

export function gradebookView(sheet: Sheet, t: Translator): Reply {
  const { course, tests, students, blankCount, takesBack } = sheet;
  const named = (isIn: (student: (typeof students)[number]) => unknown): string[] =>
    students.filter(isIn).map(({ name }) => name);
  const matched = named(({ followerId }) => followerId).length;
  const suggested = named(({ suggestedId }) => suggestedId).length;
  const twins = someOf(named(({ isTwin }) => isTwin));
  const others = someOf(named(({ followerId, suggestedId, isTwin }) => !followerId && !suggestedId && !isTwin));
  const next = nextStep(sheet, t);
  const blanks = takesBack
    ? t.text("gradebook.blanks.keep")
    : t.text("gradebook.blanks.takeBack", { count: blankCount });
  return {
    lines: [
      t("gradebook.heading", { name: courseName(course, t), students: students.length, tests: tests.length }),
      ...tests.slice(0, MOST_TESTS).map((test) => testLine(test, t)),
      ...andMoreLines(tests.length - MOST_TESTS, t),
      BLANK,
      sentences(
        t("gradebook.matched", { count: matched }),
        suggested > 0 && t("gradebook.suggested", { count: suggested }),
        others.count > 0 && t("gradebook.unmatched", { names: namesOf(others, MOST_NAMES, t) }),
        twins.count > 0 && t("gradebook.twins", { names: namesOf(twins, MOST_NAMES, t) }),
      ),
      ...(blankCount > 0 ? [t("gradebook.blanks", { count: blankCount })] : []),
      ...next.lines,
    ],
    buttons: [
      next.buttons,
      [
        stepButton(t.text("gradebook.tests.button"), sheet, "tests"),
        stepButton(t.text("gradebook.rows.button"), sheet, "rows"),
      ],
      [
        ...(blankCount > 0 || takesBack ? [stepButton(blanks, sheet, "blank", 0, Number(!takesBack))] : []),
        stepButton(t.text("gradebook.cancel"), sheet, "stop"),
      ],
    ],
  };
}

export function marksInvitationView({ id: courseId }: Course, t: Translator): Reply {
  return {
    lines: [t("course.marks.noFile")],
    buttons: [[pasteMarks.button(t.text("gradebook.paste.button"), { courseId })]],
  };
}

export function gradebookSentView(course: Course, sent: Sending & { changeId?: number }, t: Translator): Reply {
  if (sent.changeId === undefined) return say(t("course.unchanged"));
  return {
    lines: [
      sent.marks.length > 0 ? t("gradebook.sent", { counts: countsLine(sent, t) }) : t("common.saved"),
      ...faultLines(sent, t),
    ],
    buttons: [[markbookButton(t.text("course.report.button"), course, "home"), ...undoButtons(sent.changeId, t)]],
  };
}

export const gradebookCancelledView = (t: Translator): Reply => say(t("course.cancelled"));
