import { type Reply, replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { hasGaps } from "../../parsing/cloze.js";
import { readPrompt, splitAtArrows } from "../../parsing/questions.js";
import type { TypedQuestion } from "../../parsing/typed-questions.js";
import { applyTypedEdit, buildQuestion, readTypedQuestion } from "../../parsing/typed-questions.js";
import type { CourseQuestion } from "../../planning/course.js";
import { readTopics } from "../../study/core/records.js";
import { countWithheld } from "../../study/courses/withheld.js";
import { hasQuiz } from "../../study/questions/bank.js";
import { changeQuestion, pickNamedQuestion, type QuestionList, questionList } from "../../study/questions/edit.js";
import { topicsNamed } from "../../study/syllabus/find.js";
import { lookUpTopic } from "../../study/syllabus/look-up.js";
import { outdatedView } from "../../views/common.js";
import type { Bank } from "../../views/courses/bank.js";
import { askForBankEditView, bankView, whichBankQuestionView, whichBankView } from "../../views/courses/bank.js";
import {
  askForEditView,
  editQuestion,
  explainQuestion,
  listQuestions,
  pickQuestion,
  questionChangedView,
  questionListView,
  questionsButton,
  questionTopicsView,
  removeQuestion,
  whichQuestionView,
} from "../../views/questions/list.js";
import { whichTopicView } from "../../views/topics/list.js";
import { addToBank, changeInBank, findBanks, listBanks, onBank } from "../courses/bank.js";
import { weighCourses } from "../courses/choose.js";
import { type Args, type CommandCall, defineCommand, type Feature, onPress } from "../define.js";
import { TOPIC_OPTION } from "../options.js";
import { addActions, addToNamed, addWithMedia } from "./add.js";

const WHICH_OPTION = { description: message("question.option.which") };
const WRONG_OPTION = { description: message("question.option.wrong") };
const FURTHER_OPTIONS = {
  wrong: WRONG_OPTION,
  wrong2: WRONG_OPTION,
  wrong3: WRONG_OPTION,
  explanation: { description: message("question.option.explanation") },
};

type QuestionOption = "question" | "answer" | keyof typeof FURTHER_OPTIONS;

function readOptions({ question, answer, wrong, wrong2, wrong3, explanation }: Args<QuestionOption>): TypedQuestion {
  return readTypedQuestion(
    [question, answer, ...[wrong, wrong2, wrong3].flatMap((text) => text.split("->"))],
    explanation,
  );
}

/** The last option takes whatever is left. */
function inOrder(names: readonly string[], text: string): Partial<Args> {
  const values = splitAtArrows(text);
  return Object.fromEntries(
    names.map((name, index) => [name, index < names.length - 1 ? values[index] : values.slice(index).join("->")]),
  );
}

/** `Acids 2` may stand for `Acids -> 2`. */
function withQuestions(
  call: CommandCall,
  typed: { topic: string; which: string },
  reply: (list: QuestionList, which: string) => Reply,
  inCourse: (bank: Bank, which: string) => Reply,
): Reply {
  const { context, t } = call;
  const isWhole = typed.which || topicsNamed(context, typed.topic).length + findBanks(context, typed.topic).length > 0;
  const [, name = typed.topic, which = typed.which] = (!isWhole && /^(.+) #?(\d+)$/.exec(typed.topic)) || [];
  const taught = onBank(call, name, (bank) =>
    bank.topic.questions?.length ? inCourse(bank, which) : bankView(bank, 0, t),
  );
  if (taught) return taught;
  const found = lookUpTopic(context, name);
  if (found.kind !== "found") return whichTopicView(found, (label, { id }) => questionsButton(label, id), t);
  const list = questionList(context, found.topic.id);
  return list?.questions.length ? reply(list, which) : listReply(call, list, 0);
}

function listReply({ context, t }: CommandCall, list: QuestionList | undefined, page: number): Reply {
  return list ? questionListView(list, countWithheld(context, list.topic.id), page, t) : outdatedView(t);
}

function listTopics({ context, t }: CommandCall): Reply {
  const [own, banks] = [readTopics(context).filter(hasQuiz), listBanks(context)];
  return own.length === 0 && banks.length > 0
    ? whichBankView(banks, t("question.list.topics"), t)
    : questionTopicsView(own, t);
}

const pickInBank = ({ topic }: Bank, which: string): CourseQuestion | undefined =>
  pickNamedQuestion({ topic, questions: topic.questions ?? [] }, which);

const hasEdit = (typed: TypedQuestion): boolean => Object.values(typed).some(({ length }) => length > 0);

function edit({ context, t }: CommandCall, questionId: number, typed: TypedQuestion): Reply {
  return questionChangedView(
    changeQuestion(context, questionId, (former) => applyTypedEdit(former, typed)),
    t,
  );
}

export const question: Feature = {
  name: "question",
  description: message("question.description"),
  example: message("question.add.example"),
  work: weighCourses,
  subcommands: [
    defineCommand({
      name: "list",
      description: message("question.list.description"),
      example: message("question.list.example"),
      options: { topic: { description: TOPIC_OPTION.description, suggest: TOPIC_OPTION.suggest } },
      run: (call, { topic }) =>
        topic
          ? withQuestions(
              call,
              { topic, which: "1" },
              (list) => listReply(call, list, 0),
              (bank) => bankView(bank, 0, call.t),
            )
          : listTopics(call),
    }),
    defineCommand<"topic" | QuestionOption>({
      name: "add",
      description: message("question.add.description"),
      example: message("question.add.example"),
      details: [message("question.add.details"), message("question.add.explaining"), message("question.add.media")],
      options: {
        topic: TOPIC_OPTION,
        question: {
          description: message("question.option.prompt"),
          ask: {
            question: message("question.ask.prompt"),
            example: message("question.ask.promptExample"),
            isLong: true,
            isQuiz: true,
          },
        },
        answer: {
          description: message("question.option.answer"),
          ask: {
            question: message("question.ask.answer"),
            example: message("question.ask.answerExample"),
            isLong: true,
            isQuiz: true,
          },
        },
        ...FURTHER_OPTIONS,
      },
      fromText: (text) => inOrder(["topic", "question", "answer", "wrong"], text),
      file: message("media.option"),
      // In Discord's form the answer has been left out on purpose.
      isComplete: ({ file, input }, { topic, question: prompt }) =>
        file !== undefined ||
        (topic !== "" && prompt !== "" && (hasGaps(prompt) || input.kind === "options" || input.kind === "press")),
      run: (call, args) => {
        const typed = readOptions(args);
        if (call.request.file) return addWithMedia(call, call.request.file, args.topic, typed);
        const added =
          typed.answer || hasGaps(typed.prompt) || typed.wrongChoices.length > 0
            ? buildQuestion(typed)
            : readPrompt(typed.prompt);
        return onBank(call, args.topic, (bank) => addToBank(call, bank, added)) ?? addToNamed(call, args.topic, added);
      },
    }),
    defineCommand<"topic" | "which" | QuestionOption>({
      name: "edit",
      description: message("question.edit.description"),
      example: message("question.edit.example"),
      options: {
        topic: TOPIC_OPTION,
        which: WHICH_OPTION,
        question: { description: message("question.option.prompt") },
        answer: { description: message("question.option.answer") },
        ...FURTHER_OPTIONS,
      },
      fromText: (text) => inOrder(["topic", "which", "question", "answer", "wrong"], text),
      run: (call, args) =>
        withQuestions(
          call,
          args,
          (list, which) => {
            const found = pickNamedQuestion(list, which);
            if (!found) return whichQuestionView(list, "edit", 0, call.t);
            const typed = readOptions(args);
            return hasEdit(typed) ? edit(call, found.id, typed) : askForEditView(found, call.t);
          },
          (bank, which) => {
            const [found, typed] = [pickInBank(bank, which), readOptions(args)];
            if (!found) return whichBankQuestionView(bank, "edit", 0, call.t);
            return hasEdit(typed) ? changeInBank(call, bank, found, typed) : askForBankEditView(bank, found, call.t);
          },
        ),
    }),
    defineCommand({
      name: "remove",
      description: message("question.remove.description"),
      example: message("question.remove.example"),
      options: { topic: TOPIC_OPTION, which: WHICH_OPTION },
      run: (call, args) =>
        withQuestions(
          call,
          args,
          (list, which) => {
            const found = pickNamedQuestion(list, which);
            return found
              ? questionChangedView(changeQuestion(call.context, found.id), call.t)
              : whichQuestionView(list, "remove", 0, call.t);
          },
          (bank, which) => {
            const found = pickInBank(bank, which);
            return found ? changeInBank(call, bank, found) : whichBankQuestionView(bank, "remove", 0, call.t);
          },
        ),
    }),
  ],
  actions: [
    onPress(listQuestions, (call, { topicId, page, isTurn }) => ({
      ...listReply(call, questionList(call.context, topicId), page),
      replaces: isTurn === 1,
    })),
    onPress(pickQuestion, ({ context, t }, { topicId, verb, page }) => {
      const list = questionList(context, topicId);
      return list?.questions.length ? replacing(whichQuestionView(list, verb, page, t)) : outdatedView(t);
    }),
    ...addActions,
    onPress(editQuestion, (call, { topicId, questionId }, text) => {
      const id = questionId || (questionList(call.context, topicId)?.questions[0]?.id ?? 0);
      return edit(call, id, readTypedQuestion(splitAtArrows(text)));
    }),
    onPress(explainQuestion, (call, { questionId }, text) => edit(call, questionId, readTypedQuestion([], text))),
    onPress(removeQuestion, ({ context, t }, { questionId }) =>
      replacing(questionChangedView(changeQuestion(context, questionId), t)),
    ),
  ],
};
