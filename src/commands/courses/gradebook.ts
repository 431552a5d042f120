import { type Reply, replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { readScale } from "../../formats/import/file-marks.js";
import { readGradebook } from "../../formats/import/gradebook.js";
import { readGrids } from "../../formats/import/read.js";
import { Ambiguity, readContextOf } from "../../formats/import/reading.js";
import type { Translator } from "../../language/translator.js";
import type { Seal } from "../../study/conversation/sealed-drafts.js";
import { type Gradebook, gradebooks, matchRow, placedIn } from "../../study/courses/gradebook.js";
import { namedFollowers } from "../../study/courses/listing.js";
import type { Course } from "../../study/courses/reach.js";
import { type Sheet, sendMarks, sheetOf } from "../../study/courses/send-marks.js";
import { courseContent } from "../../study/courses/versions.js";
import { questionClosedView } from "../../views/common.js";
import { gradebookCancelledView, gradebookSentView, gradebookView } from "../../views/courses/gradebook.js";
import { type SheetStep, sheetStep, typeTotal } from "../../views/courses/gradebook-buttons.js";
import { rowsView, rowView, suggestionsView, testsView, testView } from "../../views/courses/gradebook-matching.js";
import { type Command, type CommandCall, defineCommand, forOwners, type Handler, onPress } from "../define.js";
import { bytesOf } from "../import/source.js";
import { COURSE_OPTION, type CourseAction, onCourse, pressedCourse } from "./choose.js";
import { wordAndCourse } from "./following.js";

const DATE_ORDERS = ["dmy", "mdy"] as const;

export const marking: CourseAction<Seal> = {
  name: "marks",
  role: "owner",
  perform: ({ context, t }, course, seal) => {
    const read = gradebooks.find(context, seal);
    if (!read) return questionClosedView(t);
    const gradebook = placedIn(read, course, courseContent(context, course).topics, namedFollowers(context, course.id));
    gradebooks.revise(context, seal, gradebook);
    return gradebookView(sheetOf(context, course, gradebook, seal), t);
  },
};

export const marks: Command = defineCommand({
  name: "marks",
  description: message("course.marks.description"),
  example: message("course.marks.example"),
  isForOwners: true,
  work: "heavy",
  file: message("course.marks.file"),
  options: {
    course: COURSE_OPTION,
    dates: { description: message("course.marks.option.dates"), choices: DATE_ORDERS },
  },
  fromText: (text) => {
    const [dates, course] = wordAndCourse(DATE_ORDERS, text);
    return { course, dates };
  },
  run: (call, { course, dates }) =>
    onCourse(call, marking, course, async () => {
      const { context, request } = call;
      if (!request.file) throw new Refusal(message("course.marks.noFile"));
      // A slash command's file is seen by nobody else, but a message's is.
      if (request.groupChat && request.message) throw new Refusal(message("course.marks.inGroup"));
      const reading = { ...readContextOf(context), dates: DATE_ORDERS.find((order) => order === dates) };
      try {
        return gradebooks.keep(
          context,
          readGradebook(await readGrids(await bytesOf(request.file, ""), reading), reading),
        );
      } catch (error) {
        throw error instanceof Ambiguity
          ? new Refusal(message("course.marks.ambiguous", { cause: error.reason }))
          : error;
      }
    }),
});

/** Changes the gradebook as the step says, and gives the view that follows it. */
function takeStep(gradebook: Gradebook, { step, at, value }: SheetStep): (sheet: Sheet, t: Translator) => Reply {
  const { tests, students } = gradebook;
  switch (step) {
    case "tests":
      return (sheet, t) => testsView(sheet, at, t);
    case "test":
      return (sheet, t) => testView(sheet, at, value, t);
    case "map":
      Object.assign(tests[at] ?? {}, { topicId: value });
      return gradebookView;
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
    case "new":
      gradebook.isNew = value === 1;
      return gradebookView;
    default:
      return gradebookView;
  }
}

async function onSheet(
  call: CommandCall,
  seal: Seal,
  act: (gradebook: Gradebook, course: Course) => Reply,
): Promise<Reply> {
  const gradebook = gradebooks.find(call.context, seal);
  if (!gradebook) return questionClosedView(call.t);
  return replacing(act(gradebook, await pressedCourse(call, "owner", gradebook.courseId ?? 0)));
}

export const gradebookActions: readonly Handler[] = [
  onPress(sheetStep, (call, { draftId, key, ...pressed }) => {
    const { context, t } = call;
    const seal = { draftId, key };
    return onSheet(call, seal, (gradebook, course) => {
      if (pressed.step === "send") return gradebookSentView(sendMarks(context, course, gradebook, seal), t);
      if (pressed.step === "stop") {
        gradebooks.drop(context, seal);
        return gradebookCancelledView(t);
      }
      const view = takeStep(gradebook, { draftId, key, ...pressed });
      gradebooks.revise(context, seal, gradebook);
      return view(sheetOf(context, course, gradebook, seal), t);
    });
  }),
  onPress(typeTotal, (call, { at, ...seal }, typed) =>
    onSheet(call, seal, (gradebook, course) => {
      Object.assign(gradebook.tests[at] ?? {}, { outOf: readScale(typed) });
      gradebooks.revise(call.context, seal, gradebook);
      return gradebookView(sheetOf(call.context, course, gradebook, seal), call.t);
    }),
  ),
].map((handler) => ({ ...forOwners(handler), work: "heavy" }));
