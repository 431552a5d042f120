import { message } from "../../core/message.js";
import { readScale } from "../../formats/import/file-marks.js";
import { OUT_OF_WORDS } from "../../parsing/marks.js";
import { splitAtArrows } from "../../parsing/questions.js";
import { enterTestMark, hasTaken, quizTopicFor, setClassTest, testInReach } from "../../study/courses/class-tests.js";
import { deleteMark } from "../../study/marks/edit.js";
import { startQuiz } from "../../study/review/quiz.js";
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
import { type AfterQuiz, noQuizView, questionView } from "../../views/questions/quiz.js";
import { type Command, defineCommand, type Handler, onPress } from "../define.js";
import { groupTranslator } from "../groups/group-chat.js";
import { COURSE_OPTION, type CourseAction, onCourse } from "./choose.js";
import { EDITING, required } from "./editing.js";

export const testing: CourseAction<{ topicName: string; outOf: number | null }> = {
  name: "test",
  role: "owner",
  perform: (call, course, given) => {
    const { context, request, t, wakeDelivery } = call;
    const isInGroup = request.groupChat !== undefined;
    const { test, changeId } = setClassTest(context, course, { ...given, isInGroup });
    wakeDelivery();
    return isInGroup ? testPostView(test, groupTranslator(call)) : testSetView(test, changeId, t);
  },
};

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
  run: (call, { topic, total, course }) =>
    onCourse(call, testing, course, () => ({
      topicName: topic,
      outOf: readScale(required(total, message("course.test.example"))),
    })),
});

export const quiz: Command = defineCommand({
  name: "quiz",
  description: message("course.quiz.description"),
  example: message("course.quiz.example"),
  ...EDITING,
  options: { topic: TOPIC_OPTION, course: COURSE_OPTION },
  run: (call, { topic, course }) =>
    onCourse(call, testing, course, () => ({
      topicName: required(topic, message("course.quiz.example")),
      outOf: null,
    })),
});

export const testActions: readonly Handler[] = [
  onPress(enterMark, ({ context, t }, { testId, code }, typed) => {
    const test = testInReach(context, testId, code);
    return markEnteredView(test, enterTestMark(context, test, typed), t);
  }),
  onPress(takeQuiz, ({ context, t }, { testId, code }) => {
    const test = testInReach(context, testId, code);
    if (hasTaken(context, testId)) return quizTakenView(test, t);
    const open = startQuiz<AfterQuiz>(context, quizTopicFor(context, test), { topicIds: [], testId });
    return open ? questionView(open, t) : noQuizView(t);
  }),
  onPress(removeGivenMark, ({ context, t }, { entryId }) => ({
    ...amendedView(deleteMark(context, entryId), message("course.marks.removed"), t),
    replaces: false,
  })),
];
