import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { readScale } from "../../formats/import/file-marks.js";
import { readComingDay } from "../../parsing/dates.js";
import { OUT_OF_WORDS } from "../../parsing/marks.js";
import { splitAtArrows } from "../../parsing/questions.js";
import type { Day } from "../../scheduling/day.js";
import type { NewTest } from "../../study/courses/class-tests.js";
import { setClassTest } from "../../study/courses/class-tests.js";
import { enterTestMark, startClassQuiz, testInReach } from "../../study/courses/taking.js";
import { deleteMark } from "../../study/marks/edit.js";
import {
  enterMark,
  markEnteredView,
  quizTakenView,
  takeQuiz,
  testPostView,
  testSetView,
} from "../../views/courses/class-tests.js";
import { removeGivenMark } from "../../views/courses/news.js";
import { amendedView } from "../../views/marks/receipt.js";
import type { Args, CommandCall } from "../define.js";
import { type Command, defineCommand, type Handler, onPress } from "../define.js";
import { groupTranslator } from "../groups/group-chat.js";
import { drawRound } from "../round/draw.js";
import { COURSE_OPTION, type CourseAction, onCourse } from "./choose.js";
import { EDITING, required } from "./editing.js";

export const testing: CourseAction<NewTest> = {
  name: "test",
  role: "teacher",
  perform: (call, course, given) => {
    const { context, request, t, wakeDelivery } = call;
    const isInGroup = request.groupChat !== undefined;
    const { test, changeId } = setClassTest(context, course, given, isInGroup);
    wakeDelivery();
    return isInGroup ? testPostView(test, groupTranslator(call)) : testSetView(test, changeId, t);
  },
};

const DEADLINE_WORD = /^(?:by|due|until|hasta|para|até|до|к) (?:(?:el|o|a) )?/i;
const TOPIC_OPTION = { description: message("course.option.topic"), isRequired: true };

export const test: Command = defineCommand({
  name: "test",
  description: message("course.test.description"),
  example: message("course.test.example"),
  ...EDITING,
  options: {
    topic: TOPIC_OPTION,
    total: { description: message("course.test.option.total"), isRequired: true },
    course: COURSE_OPTION,
  },
  fromText: (text) => {
    const [topic, total, course] = /->|→/.test(text)
      ? splitAtArrows(text)
      : text.split(new RegExp(` (?:${OUT_OF_WORDS} |/ ?)?(?=\\d+\\s*$)`, "i"));
    return { topic, total, course };
  },
  run: (call, { topic, ...args }) => {
    const {
      topic: total,
      course,
      dueDay,
    } = findDeadline(call, { topic: args.total, course: args.course, deadline: "" });
    return onCourse(call, testing, course, () => ({
      dueDay,
      topicNames: required(topic, message("course.test.example")),
      outOf: readScale(required(total, message("course.test.example"))),
    }));
  },
});

/** It may also follow the topic after a word such as "by", or stand in the course's place. */
function findDeadline(
  { context }: CommandCall,
  { topic, course, deadline }: Args<"topic" | "course" | "deadline">,
): { topic: string; course: string; dueDay?: Day } {
  const read = (text: string): Day =>
    readComingDay(text.replace(DEADLINE_WORD, ""), context, message("course.quiz.example"));
  const [, before = "", after = ""] = /^(.+) ((?:by|due|until|hasta|para|até|до|к) .+)$/i.exec(topic) ?? [];
  const isDate = (text: string): boolean => text !== "" && !(attempt(() => read(text)) instanceof Refusal);
  const found = deadline
    ? { topic, course, dueDay: read(deadline) }
    : isDate(after)
      ? { topic: before, course, dueDay: read(after) }
      : isDate(course)
        ? { topic, course: "", dueDay: read(course) }
        : { topic, course };
  if ((found.dueDay ?? Infinity) < context.today)
    throw new Refusal(message("course.quiz.deadlinePassed"), message("course.quiz.example"));
  return found;
}

export const quiz: Command = defineCommand({
  name: "quiz",
  description: message("course.quiz.description"),
  example: message("course.quiz.example"),
  ...EDITING,
  options: {
    topic: TOPIC_OPTION,
    course: COURSE_OPTION,
    deadline: { description: message("course.quiz.option.deadline") },
  },
  run: (call, args) => {
    const { topic, course, dueDay } = findDeadline(call, args);
    return onCourse(call, testing, course, () => ({
      topicNames: required(topic, message("course.quiz.example")),
      outOf: null,
      dueDay,
    }));
  },
});

export const testActions: readonly Handler[] = [
  onPress(enterMark, ({ context, t }, { testId, code }, typed) => {
    const test = testInReach(context, testId, code);
    const entered = attempt(() => enterTestMark(context, test, typed));
    // A mark's usual example is of `/log`, which would not reach the teacher.
    if (entered instanceof Refusal) throw new Refusal(entered.reason);
    return markEnteredView(test, entered, t);
  }),
  onPress(takeQuiz, ({ context, t }, { testId, code }) => {
    const test = testInReach(context, testId, code);
    const round = startClassQuiz(context, test);
    return round ? drawRound({ context, t }, round) : quizTakenView(test, t);
  }),
  onPress(removeGivenMark, ({ context, t }, { entryId }) => ({
    ...amendedView(deleteMark(context, entryId), message("course.marks.removed"), t),
    replaces: false,
  })),
];
