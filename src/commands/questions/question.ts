import { type Reply, replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { readPath } from "../../parsing/names.js";
import { type Question, readQuestion, splitAtArrows } from "../../parsing/questions.js";
import { draftsOf } from "../../study/conversation/drafts.js";
import {
  addQuestion,
  changeQuestion,
  findQuestion,
  type QuestionList,
  questionList,
  topicsWithQuestions,
} from "../../study/questions/edit.js";
import { basicsOf } from "../../study/topics/basics.js";
import { topicsNamed } from "../../study/topics/find.js";
import { lookUpPart, lookUpTopic } from "../../study/topics/look-up.js";
import { outdatedView } from "../../views/common.js";
import {
  addQuestionTo,
  askForEditView,
  editQuestion,
  listQuestions,
  pickQuestion,
  pickQuestionTopic,
  questionChangedView,
  questionListView,
  questionsButton,
  questionTopicsView,
  removeQuestion,
  whichQuestionView,
} from "../../views/questions/list.js";
import { whichTopicView } from "../../views/topics/list.js";
import { type Args, type CommandCall, defineCommand, type Feature, onPress } from "../define.js";
import { TOPIC_OPTION } from "../options.js";

/** A question that waits to be told which topic was meant. */
const pendingQuestions = draftsOf<{ name: string; question: Question }>("question");

const WHICH_OPTION = { description: message("question.option.which") };
const WRONG_OPTION = { description: message("question.option.wrong") };
const WRONG_OPTIONS = { wrong: WRONG_OPTION, wrong2: WRONG_OPTION, wrong3: WRONG_OPTION };

const wrongChoicesIn = ({ wrong, wrong2, wrong3 }: Args<keyof typeof WRONG_OPTIONS>): string[] =>
  [wrong, wrong2, wrong3].flatMap((text) => text.split("->"));

/** The last option takes whatever is left. */
function inOrder(names: readonly string[], text: string): Partial<Args> {
  const values = splitAtArrows(text);
  return Object.fromEntries(
    names.map((name, index) => [name, index < names.length - 1 ? values[index] : values.slice(index).join("->")]),
  );
}

function add({ context, t }: CommandCall, name: string, question: Question): Reply {
  const found = attempt(() => lookUpTopic(context, name));
  if (found instanceof Refusal) {
    if (lookUpPart(context, name).length > 0) throw found;
    return questionChangedView(addQuestion(context, readPath(name), question), t);
  }
  if (found.kind === "found" && !found.topic.cardKey)
    return questionChangedView(addQuestion(context, found.topic.id, question), t);
  // A card of that very name may be meant, and a second question makes it a topic.
  const topics = found.kind === "found" ? topicsNamed(context, name) : found.topics.filter(({ cardKey }) => !cardKey);
  if (topics.length === 0) return questionChangedView(addQuestion(context, readPath(name), question), t);
  const areExact = found.kind === "candidates" && found.areExact;
  const draftId = pendingQuestions.keep(context, { name, question });
  const asked = whichTopicView(
    { ...basicsOf(context), kind: "candidates", text: name, topics, areExact },
    (label, { id }) => pickQuestionTopic.button(label, { draftId, topicId: id }),
    t,
  );
  const asNew = areExact
    ? []
    : [pickQuestionTopic.button(t.text("log.choice.newTopic", { name }), { draftId, topicId: 0 })];
  return { ...asked, buttons: [...(asked.buttons ?? []), asNew] };
}

/** `Acids 2` may stand for `Acids -> 2`. */
function withQuestions(
  { context, t }: CommandCall,
  typed: { topic: string; which: string },
  reply: (list: QuestionList, which: string) => Reply,
): Reply {
  const [, name = typed.topic, which = typed.which] =
    (!typed.which && topicsNamed(context, typed.topic).length === 0 && /^(.+) #?(\d+)$/.exec(typed.topic)) || [];
  const found = lookUpTopic(context, name);
  if (found.kind !== "found") return whichTopicView(found, (label, { id }) => questionsButton(label, id), t);
  const list = questionList(context, found.topic.id);
  return list?.questions.length ? reply(list, which) : listReply(list, 0, t);
}

function listReply(list: QuestionList | undefined, page: number, t: CommandCall["t"]): Reply {
  return list ? questionListView(list, page, t) : outdatedView(t);
}

/** Whatever is not given stays as it was, though a new answer brings its own wrong choices. */
function edit(
  { context, t }: CommandCall,
  topicId: number,
  key: string,
  [prompt = "", answer = "", ...wrong]: string[],
): Reply {
  const edited = (former: Question): Question =>
    readQuestion(
      prompt.trim() || former.prompt,
      answer.trim() || (former.answer ?? ""),
      answer.trim() || wrong.join("") ? wrong : former.wrongChoices,
    );
  return questionChangedView(
    changeQuestion(context, topicId, key || (questionList(context, topicId)?.questions[0]?.key ?? ""), edited),
    t,
  );
}

export const question: Feature = {
  name: "question",
  description: message("question.description"),
  example: message("question.add.example"),
  subcommands: [
    defineCommand({
      name: "list",
      description: message("question.list.description"),
      example: message("question.list.example"),
      options: { topic: { description: TOPIC_OPTION.description, suggest: TOPIC_OPTION.suggest } },
      run: (call, { topic }) =>
        topic
          ? withQuestions(call, { topic, which: "1" }, (list) => listReply(list, 0, call.t))
          : questionTopicsView(topicsWithQuestions(call.context), call.t),
    }),
    defineCommand<"topic" | "question" | "answer" | keyof typeof WRONG_OPTIONS>({
      name: "add",
      description: message("question.add.description"),
      example: message("question.add.example"),
      details: [message("question.add.details")],
      options: {
        topic: TOPIC_OPTION,
        question: {
          description: message("question.option.prompt"),
          isRequired: true,
          ask: {
            question: message("question.ask.prompt"),
            example: message("question.ask.promptExample"),
            isLong: true,
            isQuiz: true,
          },
        },
        answer: {
          description: message("question.option.answer"),
          isRequired: true,
          ask: {
            question: message("question.ask.answer"),
            example: message("question.ask.answerExample"),
            isLong: true,
            isQuiz: true,
          },
        },
        ...WRONG_OPTIONS,
      },
      fromText: (text) => inOrder(["topic", "question", "answer", "wrong"], text),
      run: (call, args) => add(call, args.topic, readQuestion(args.question, args.answer, wrongChoicesIn(args))),
    }),
    defineCommand<"topic" | "which" | "question" | "answer" | keyof typeof WRONG_OPTIONS>({
      name: "edit",
      description: message("question.edit.description"),
      example: message("question.edit.example"),
      options: {
        topic: TOPIC_OPTION,
        which: WHICH_OPTION,
        question: { description: message("question.option.prompt") },
        answer: { description: message("question.option.answer") },
        ...WRONG_OPTIONS,
      },
      fromText: (text) => inOrder(["topic", "which", "question", "answer", "wrong"], text),
      run: (call, args) =>
        withQuestions(call, args, (list, which) => {
          const found = findQuestion(list, which);
          if (!found) return whichQuestionView(list, "edit", 0, call.t);
          const values = [args.question, args.answer, ...wrongChoicesIn(args)];
          return values.some(Boolean)
            ? edit(call, list.topic.id, found.key, values)
            : askForEditView(list.topic.id, found, call.t);
        }),
    }),
    defineCommand({
      name: "remove",
      description: message("question.remove.description"),
      example: message("question.remove.example"),
      options: { topic: TOPIC_OPTION, which: WHICH_OPTION },
      run: (call, args) =>
        withQuestions(call, args, (list, which) => {
          const found = findQuestion(list, which);
          return found
            ? questionChangedView(changeQuestion(call.context, list.topic.id, found.key), call.t)
            : whichQuestionView(list, "remove", 0, call.t);
        }),
    }),
  ],
  actions: [
    onPress(listQuestions, ({ context, t }, { topicId, page, isTurn }) => ({
      ...listReply(questionList(context, topicId), page, t),
      replaces: isTurn === 1,
    })),
    onPress(pickQuestion, ({ context, t }, { topicId, verb, page }) => {
      const list = questionList(context, topicId);
      return list?.questions.length ? replacing(whichQuestionView(list, verb, page, t)) : outdatedView(t);
    }),
    onPress(addQuestionTo, ({ context, t }, { topicId }, text) => {
      const [prompt = "", answer = "", ...wrong] = splitAtArrows(text);
      return questionChangedView(addQuestion(context, topicId, readQuestion(prompt, answer, wrong)), t);
    }),
    onPress(editQuestion, (call, { topicId, key }, text) => edit(call, topicId, key, splitAtArrows(text))),
    onPress(removeQuestion, ({ context, t }, { topicId, key }) =>
      replacing(questionChangedView(changeQuestion(context, topicId, key), t)),
    ),
    onPress(pickQuestionTopic, ({ context, t }, { draftId, topicId }) => {
      const pending = pendingQuestions.take(context, draftId)?.content;
      return pending
        ? replacing(questionChangedView(addQuestion(context, topicId || readPath(pending.name), pending.question), t))
        : outdatedView(t);
    }),
  ],
};
