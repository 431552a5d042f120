import { type Reply, replacing } from "../../chat/reply.js";
import type { Attachment } from "../../chat/request.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { readScale } from "../../formats/import/file-marks.js";
import { readGradebook } from "../../formats/import/gradebook.js";
import { gradebookLayout } from "../../formats/import/gradebook-layout.js";
import { readPastedMarks } from "../../formats/import/pasted-marks.js";
import { readGrids } from "../../formats/import/read.js";
import { Ambiguity, readContextOf } from "../../formats/import/reading.js";
import type { Translator } from "../../language/translator.js";
import { readPastDay } from "../../parsing/dates.js";
import { nameKey, readName } from "../../parsing/names.js";
import { splitAtArrows } from "../../parsing/questions.js";
import type { Seal } from "../../study/conversation/sealed-drafts.js";
import type { StudentContext } from "../../study/core/context.js";
import type { SheetTest } from "../../study/courses/gradebook.js";
import { type Gradebook, gradebooks, matchRow, placedIn } from "../../study/courses/gradebook.js";
import { namedFollowers } from "../../study/courses/listing.js";
import type { Course } from "../../study/courses/reach.js";
import { coursesInReach } from "../../study/courses/reach.js";
import { type Sheet, sendMarks, sheetOf } from "../../study/courses/send-marks.js";
import { questionClosedView } from "../../views/common.js";
import {
  gradebookCancelledView,
  gradebookSentView,
  gradebookView,
  marksInvitationView,
} from "../../views/courses/gradebook.js";
import {
  pasteMarks,
  type SheetStep,
  sheetStep,
  typeTestDate,
  typeTestName,
  typeTotal,
} from "../../views/courses/gradebook-buttons.js";
import { rowsView, rowView, suggestionsView, testsView, testView } from "../../views/courses/gradebook-matching.js";
import { PER_PAGE } from "../../views/paging.js";
import { type Command, type CommandCall, defineCommand, type Handler, onPress, withWork } from "../define.js";
import { bytesOf } from "../import/source.js";
import { withNote } from "../step.js";
import { COURSE_OPTION, type CourseAction, onCourse, pressedCourse } from "./choose.js";
import { wordAndCourse } from "./following.js";

const DATE_ORDERS = ["dmy", "mdy"] as const;

export const marking: CourseAction<Seal | undefined> = {
  name: "marks",
  role: "teacher",
  perform: ({ context, t }, course, seal) => {
    if (!seal) return marksInvitationView(course, t);
    const read = gradebooks.find(context, seal);
    if (!read) return questionClosedView(t);
    const gradebook = placedIn(read, course, namedFollowers(context, course.id));
    gradebooks.revise(context, seal, gradebook);
    return gradebookView(sheetOf(context, course, gradebook, seal), t);
  },
};

/** From a file, from cells pasted out of a spreadsheet, or from lines such as `Ann 17`. */
async function readSheet(
  context: StudentContext,
  file: Attachment | undefined,
  pasted: string,
  dates = "",
): Promise<Gradebook> {
  const reading = { ...readContextOf(context), dates: DATE_ORDERS.find((order) => order === dates) };
  try {
    const grids =
      file || /\t|^[^\n\d]*,[^\n]*\n/.test(pasted) ? await readGrids(await bytesOf(file, pasted), reading) : [];
    const isTable = file || grids.some((grid) => gradebookLayout(grid)?.marks.length);
    return readGradebook(isTable ? grids : [readPastedMarks(pasted)], reading);
  } catch (error) {
    throw error instanceof Ambiguity ? new Refusal(message("course.marks.ambiguous", { cause: error.reason })) : error;
  }
}

export const marks: Command = defineCommand({
  name: "marks",
  description: message("course.marks.description"),
  example: message("course.marks.example"),
  work: "heavy",
  file: message("course.marks.file"),
  options: {
    course: COURSE_OPTION,
    dates: { description: message("course.marks.option.dates"), choices: DATE_ORDERS },
    marks: { description: message("course.marks.option.marks") },
  },
  fromText: (text) => {
    const [first = "", second = ""] = splitAtArrows(text);
    if (/[\n;]/.test(first + second))
      return /[\n;]/.test(first) ? { marks: first, course: second } : { marks: second, course: first };
    const [dates, course] = wordAndCourse(DATE_ORDERS, text);
    return { course, dates };
  },
  run: (call, { course, dates, marks: given }) => {
    const { context, request } = call;
    // One student's mark looks like a course's name, such as Chemistry 10.
    const isMarks =
      !given &&
      !request.file &&
      /\d/.test(course) &&
      !coursesInReach(context, "teacher", undefined).some(({ name, label = name }) =>
        nameKey(label).includes(nameKey(course)),
      );
    const [name, pasted] = isMarks ? ["", course] : [course, given];
    return onCourse(call, marking, name, async () => {
      if (!request.file && !pasted) return undefined;
      if (request.groupChat?.isOverheard) throw new Refusal(message("course.marks.inGroup"));
      return gradebooks.keep(context, await readSheet(context, request.file, pasted, dates));
    });
  },
});

/** A teacher's sheet that came with no command is offered to their course. Undefined for any other. */
export async function offerToCourse(call: CommandCall, pasted: string): Promise<Reply | undefined> {
  const { context, request, t } = call;
  const courses =
    request.input.kind === "text" && !request.groupChat ? coursesInReach(context, "teacher", undefined) : [];
  if (courses.length === 0) return undefined;
  const sheet = await readSheet(context, request.file, pasted).catch((error) =>
    error instanceof Refusal ? undefined : Promise.reject(error),
  );
  const hasFollower = (course: Course): boolean =>
    !!sheet &&
    placedIn(sheet, course, namedFollowers(context, course.id)).students.some(
      (row) => row.followerId ?? row.suggestedId,
    );
  const [only, another] = courses.filter(hasFollower);
  if (!sheet || !(only || sheet.students.some(({ id }) => id?.includes("@")))) return undefined;
  const seal = gradebooks.keep(context, sheet);
  const reply = await (only && !another ? marking.perform(call, only, seal) : onCourse(call, marking, "", () => seal));
  return withNote(reply, t("gradebook.offered"));
}

/** Changes the gradebook as the step says, and gives the view that follows it. */
function takeStep(
  gradebook: Gradebook,
  before: Sheet,
  { step, at, value }: SheetStep,
): (sheet: Sheet, t: Translator) => Reply {
  const { tests, students } = gradebook;
  switch (step) {
    case "tests":
      return (sheet, t) => testsView(sheet, at, t);
    case "test":
      return (sheet, t) => testView(sheet, at, value, t);
    case "map": {
      const ids = before.tests[at]?.topics.map(({ id }) => id) ?? [];
      const topicIds = value === 0 ? [] : ids.includes(value) ? ids.filter((id) => id !== value) : [...ids, value];
      // With one mark a row, a heading has a test for each of its dates.
      for (const [index, test] of tests.entries())
        if (index === at || (test.heading === tests[at]?.heading && !test.isUnnamed && test.day !== tests[at]?.day))
          test.topicIds = topicIds;
      const page = Math.floor(before.topics.findIndex(({ id }) => id === value) / PER_PAGE);
      return value === 0 ? gradebookView : (sheet, t) => testView(sheet, at, page, t);
    }
    case "rows":
      return (sheet, t) => rowsView(sheet, at, t);
    case "row":
      return (sheet, t) => rowView(sheet, at, value, t);
    case "is":
      matchRow(gradebook, at, value || undefined);
      return (sheet, t) => rowsView(sheet, 0, t);
    case "yes":
      // Only the rows that were shown, so that a second press confirms no others.
      for (const student of students.slice(at, value + 1))
        Object.assign(student, { followerId: student.suggestedId ?? student.followerId, suggestedId: undefined });
      return students.some(({ suggestedId }) => suggestedId) ? suggestionsView : gradebookView;
    case "names":
      return suggestionsView;
    case "same":
      Object.assign(tests[at] ?? {}, { correctsId: value });
      return gradebookView;
    case "all":
      for (const [index, { doubt }] of before.tests.entries())
        if (doubt) Object.assign(tests[index] ?? {}, { correctsId: doubt.id });
      return gradebookView;
    case "blank":
      gradebook.takesBack = value === 1;
      return gradebookView;
    default:
      return gradebookView;
  }
}

function onSheet(call: CommandCall, seal: Seal, act: (gradebook: Gradebook, course: Course) => Reply): Reply {
  const gradebook = gradebooks.find(call.context, seal);
  return gradebook
    ? replacing(act(gradebook, pressedCourse(call, "teacher", gradebook.courseId ?? 0)))
    : questionClosedView(call.t);
}

function onTyped(
  kind: typeof typeTotal,
  read: (typed: string, context: StudentContext) => Partial<SheetTest>,
): Handler {
  return onPress(kind, (call, { at, ...seal }, typed) =>
    onSheet(call, seal, (gradebook, course) => {
      Object.assign(gradebook.tests[at] ?? {}, read(typed, call.context));
      gradebooks.revise(call.context, seal, gradebook);
      return gradebookView(sheetOf(call.context, course, gradebook, seal), call.t);
    }),
  );
}

export const gradebookActions: readonly Handler[] = withWork("heavy", [
  onPress(sheetStep, (call, pressed) => {
    const { context, t, wakeDelivery } = call;
    const seal = { draftId: pressed.draftId, key: pressed.key };
    return onSheet(call, seal, (gradebook, course) => {
      if (pressed.step === "stop") {
        gradebooks.drop(context, seal);
        return gradebookCancelledView(t);
      }
      const sent = pressed.step === "send" && sendMarks(context, course, gradebook, seal);
      if (sent) {
        wakeDelivery();
        return gradebookSentView(course, sent, t);
      }
      const view = takeStep(gradebook, sheetOf(context, course, gradebook, seal), pressed);
      gradebooks.revise(context, seal, gradebook);
      return view(sheetOf(context, course, gradebook, seal), t);
    });
  }),
  onTyped(typeTotal, (typed) => ({ outOf: readScale(typed) })),
  onTyped(typeTestName, (typed) => ({ name: readName(typed) })),
  onTyped(typeTestDate, (typed, context) => ({
    typedDay: readPastDay(typed, context, message("gradebook.date.answer")).day,
  })),
  onPress(pasteMarks, async (call, { courseId }, pasted) => {
    const course = pressedCourse(call, "teacher", courseId);
    return marking.perform(
      call,
      course,
      gradebooks.keep(call.context, await readSheet(call.context, undefined, pasted)),
    );
  }),
]);
