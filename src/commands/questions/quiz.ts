import { type Reply, replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import type { Verdict } from "../../parsing/answers.js";
import { nextCard, openCard } from "../../study/cards/open.js";
import { noteTaken } from "../../study/courses/class-tests.js";
import {
  answerQuestion,
  judgeTyped,
  type OpenQuestion,
  openQuestionAt,
  type QuizAt,
  startQuiz,
  stopQuiz,
  topicsToQuiz,
} from "../../study/questions/quiz.js";
import { topicById } from "../../study/student/records.js";
import { suggestTopics, topicsNamed } from "../../study/topics/find.js";
import { lookUpTopic } from "../../study/topics/look-up.js";
import { readActivePart, suggestParts } from "../../study/topics/syllabus-parts.js";
import { recordedLine } from "../../views/log/receipt.js";
import { cardFrontView } from "../../views/questions/cards.js";
import {
  type AfterQuiz,
  leaveQuiz,
  markOwn,
  noQuizView,
  pickChoice,
  questionView,
  quizClosedView,
  quizEndView,
  quizStoppedView,
  quizTopic,
  revealedView,
  showAnswer,
  typeAnswer,
} from "../../views/questions/quiz.js";
import { verdictLine } from "../../views/questions/sides.js";
import type { News } from "../../views/today/entries.js";
import { ratedNews } from "../../views/today/review.js";
import { whichTopicView } from "../../views/topics/list.js";
import { undoButtons } from "../../views/undo.js";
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
  const part = attempt(() => readActivePart(context, name));
  if (part instanceof Refusal || topicsNamed(context, name).length > 0) {
    const found = lookUpTopic(context, name);
    if (found.kind === "found") return quizOf(call, [found.topic.id]) ?? noQuizView(t);
    return whichTopicView(found, (label, { id }) => quizTopic.button(label, { topicId: id }), t);
  }
  const quiz = quizOf(
    call,
    topicsToQuiz(context, part).map(({ id }) => id),
  );
  if (quiz || !nextCard(context, part, true)) return quiz ?? noQuizView(t);
  return draw(call, { ...START, view: nextCard(context, part, false) ? "cards" : "more", partKey: part.key });
}

function answer(call: CommandCall, at: QuizAt, verdict: Verdict): Reply {
  const { context, t } = call;
  const answered = answerQuestion<AfterQuiz>(context, at, verdict !== "wrong");
  if (!answered) return quizClosedView(t);
  const { question, next, receipt, afterwards } = answered;
  const feedback = verdictLine(verdict, question.answer, t);
  if (next) return replacing(questionView(next, t, { lines: [feedback], buttons: [] }));
  if (!receipt) return quizClosedView(t);
  if (afterwards.testId) noteTaken(context, afterwards.testId, receipt);
  if (afterwards.place) {
    const { lines, buttons } = ratedNews(receipt, afterwards.place, t);
    return replacing(draw(call, afterwards.place, { lines: [feedback, ...lines], buttons }));
  }
  const lines = [feedback, ...receipt.marks.map((recorded) => recordedLine(recorded, receipt, t))];
  return replacing(
    quizOf(call, afterwards.topicIds, { lines, buttons: undoButtons(receipt.changeId, t) }) ??
      quizEndView(feedback, receipt, t),
  );
}

function withQuestion(call: CommandCall, at: QuizAt, reply: (open: OpenQuestion<AfterQuiz>) => Reply): Reply {
  const open = openQuestionAt<AfterQuiz>(call.context, at);
  return open ? reply(open) : quizClosedView(call.t);
}

const answerActions: Handler[] = [
  onPress(pickChoice, (call, { choice, ...at }) =>
    withQuestion(call, at, ({ question }) =>
      answer(call, at, question.choices[choice] === question.answer ? "right" : "wrong"),
    ),
  ),
  {
    ...onPress(typeAnswer, (call, at, typed) =>
      withQuestion(call, at, (open) => {
        const verdict = judgeTyped(call.context, open, typed);
        return verdict === "wrong" ? revealedView(open, typed, call.t) : answer(call, at, verdict);
      }),
    ),
    isRightAnswer: (context, { quizId, step, answer: typed = "" }) => {
      const open = openQuestionAt(context, { quizId: Number(quizId), step: Number(step) });
      return open !== undefined && judgeTyped(context, open, typed) === "right";
    },
  },
  onPress(showAnswer, (call, at) => withQuestion(call, at, (open) => revealedView(open, undefined, call.t))),
  onPress(markOwn, (call, { isRight, ...at }) => answer(call, at, isRight ? "right" : "wrong")),
];

export const quiz: Feature = {
  ...defineCommand({
    name: "quiz",
    description: message("quiz.description"),
    example: message("quiz.example"),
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
