import { type Reply, replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { topicById } from "../../study/core/records.js";
import { answerAndReport } from "../../study/courses/taking.js";
import { questionById } from "../../study/questions/edit.js";
import { nextCard, openCard } from "../../study/review/cards.js";
import {
  judgeTyped,
  type OpenQuestion,
  openQuestionAt,
  type QuizAt,
  startMissedQuestions,
  startQuiz,
  stopQuiz,
  topicsToQuiz,
} from "../../study/review/quiz.js";
import { suggestTopics, topicsNamed } from "../../study/syllabus/find.js";
import { lookUpTopic } from "../../study/syllabus/look-up.js";
import { readActivePart, suggestParts } from "../../study/syllabus/parts.js";
import { recordedLine } from "../../views/marks/receipt.js";
import { cardFrontView } from "../../views/questions/cards.js";
import type { Marking } from "../../views/questions/feedback.js";
import { explanationView, feedbackOn, showExplanation } from "../../views/questions/feedback.js";
import {
  type AfterQuiz,
  leaveQuiz,
  markOwn,
  missedEndView,
  missedNews,
  noQuizView,
  pickChoice,
  questionView,
  quizClosedView,
  quizEndView,
  quizStoppedView,
  quizTopic,
  revealedView,
  showAnswer,
  trialEndView,
  typeAnswer,
} from "../../views/questions/quiz.js";
import type { News } from "../../views/today/entries.js";
import { joinNews } from "../../views/today/entries.js";
import { ratedNews } from "../../views/today/review.js";
import { whichTopicView } from "../../views/topics/list.js";
import { undoButtons } from "../../views/undo.js";
import { onBank, tryBank } from "../courses/bank.js";
import { asRapid, type CommandCall, defineCommand, type Feature, type Handler, onPress } from "../define.js";
import { draw, START } from "../today/draw.js";

const MOST_SUGGESTIONS = 25;

/** The first of these topics that has something to ask, which leads on to the rest. */
function quizOf({ context, t }: CommandCall, topicIds: readonly number[], news?: News): Reply | undefined {
  for (const [index, id] of topicIds.entries()) {
    const card = openCard(context, id);
    if (card) return cardFrontView(card, { ...START, view: "cards" }, t, news);
    const topic = topicById(context, id);
    const open = topic && startQuiz<AfterQuiz>(context, topic, { topicIds: topicIds.slice(index + 1) });
    if (open) return questionView(open, t, news);
  }
  return undefined;
}

function begin(call: CommandCall, name: string): Reply {
  const { context, t } = call;
  const tried = name && onBank(call, name, (bank) => tryBank(call, bank));
  if (tried) return tried;
  const part = attempt(() => readActivePart(context, name));
  if (part instanceof Refusal || topicsNamed(context, name).length > 0) {
    const found = lookUpTopic(context, name);
    if (found.kind === "found") return quizOf(call, [found.topic.id]) ?? noQuizView(t);
    return whichTopicView(found, (label, { id }) => quizTopic.button(label, { topicId: id }), t);
  }
  const coming = topicsToQuiz(context, part);
  const topicIds = coming.map(({ id }) => id);
  const missed = startMissedQuestions<AfterQuiz>(context, part, coming, { topicIds });
  const quiz = missed ? questionView(missed, t) : quizOf(call, topicIds);
  if (quiz || !nextCard(context, part, true)) return quiz ?? noQuizView(t);
  return draw(call, { ...START, view: nextCard(context, part, false) ? "cards" : "more", partKey: part.key });
}

function answer(call: CommandCall, at: QuizAt, marking: Marking): Reply {
  const { context, t } = call;
  const answered = answerAndReport<AfterQuiz>(context, at, marking.isRight);
  if (!answered) return quizClosedView(t);
  const { question, next, receipt, results, afterwards } = answered;
  const feedback = feedbackOn(question, marking, t);
  if (next) return replacing(questionView(next, t, feedback));

  const { place, topicIds, isTrial } = afterwards;
  if (isTrial) return replacing(trialEndView(feedback, results, t));
  if (!receipt) {
    const news = joinNews(feedback, missedNews(results, t));
    return replacing(place ? draw(call, place, news) : (quizOf(call, topicIds, news) ?? missedEndView(news, t)));
  }
  if (place) return replacing(draw(call, place, joinNews(feedback, ratedNews(receipt, place, t))));
  const lines = receipt.marks.map((recorded) => recordedLine(recorded, receipt, t));
  const news = joinNews(feedback, { lines, buttons: undoButtons(receipt.changeId, t) });
  return replacing(quizOf(call, topicIds, news) ?? quizEndView(feedback, receipt, t));
}

function withQuestion(call: CommandCall, at: QuizAt, reply: (open: OpenQuestion<AfterQuiz>) => Reply): Reply {
  const open = openQuestionAt<AfterQuiz>(call.context, at);
  return open ? reply(open) : quizClosedView(call.t);
}

const answerActions: Handler[] = [
  onPress(pickChoice, (call, { choice, ...at }) =>
    withQuestion(call, at, ({ question }) =>
      answer(call, at, { isRight: question.choices[choice] === question.answer }),
    ),
  ),
  {
    ...onPress(typeAnswer, (call, at, typed) =>
      withQuestion(call, at, (open) => {
        const verdict = judgeTyped(call.context, open.question, typed);
        // In a class quiz the student has the last word only on an answer that was nearly right.
        return verdict === "right" || (verdict !== "nearly" && open.afterwards.testId)
          ? answer(call, at, { isRight: verdict === "right" })
          : revealedView(open, { typed, isNear: verdict === "nearly" }, call.t);
      }),
    ),
    isRightAnswer: (context, { quizId, step, answer: typed = "" }) => {
      const open = openQuestionAt(context, { quizId: Number(quizId), step: Number(step) });
      return open !== undefined && judgeTyped(context, open.question, typed) === "right";
    },
  },
  onPress(showAnswer, (call, at) =>
    withQuestion(call, at, (open) =>
      open.afterwards.testId ? answer(call, at, { isRight: false }) : revealedView(open, undefined, call.t),
    ),
  ),
  onPress(markOwn, (call, { isRight, ...at }) => answer(call, at, { isRight: isRight === 1, wasRevealed: true })),
  onPress(showExplanation, ({ context, t }, { questionId }) => explanationView(questionById(context, questionId), t)),
];

export const quiz: Feature = {
  ...defineCommand({
    name: "quiz",
    description: message("quiz.description"),
    example: message("quiz.example"),
    work: "light",
    details: [message("quiz.details")],
    options: {
      name: {
        description: message("quiz.option"),
        suggest: (context, typed) =>
          [...new Set([...suggestParts(context, typed), ...suggestTopics(context, typed)])].slice(0, MOST_SUGGESTIONS),
      },
    },
    run: (call, { name }) => begin(call, name),
  }),
  actions: [
    ...answerActions.map(asRapid),
    onPress(quizTopic, (call, { topicId }) => quizOf(call, [topicId]) ?? noQuizView(call.t)),
    onPress(leaveQuiz, ({ context, t }, { quizId }) =>
      stopQuiz(context, quizId) ? quizStoppedView(t) : quizClosedView(t),
    ),
  ],
};
