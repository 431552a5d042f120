import type { Reply } from "../chat/reply.js";
import { replacing, say } from "../chat/reply.js";
import { message } from "../core/message.js";
import { Refusal, unlessRefused } from "../core/refusal.js";
import { excerpt } from "../core/text.js";
import type { ExamLine } from "../parsing/exam-line.js";
import { splitExamLine } from "../parsing/exam-line.js";
import { readExamTalk } from "../parsing/exam-talk.js";
import { fitName, readName } from "../parsing/names.js";
import type { Talk } from "../parsing/talk.js";
import type { Day } from "../scheduling/day.js";
import { draftsOf } from "../study/conversation/drafts.js";
import { allExams } from "../study/core/records.js";
import { addTypedExam, chooseExamPart, removeExam } from "../study/exams/edit.js";
import { examsNamed, isYearDoubtful, readExamDays } from "../study/exams/exams.js";
import { examNewsOf, findFinishedExam, noteAskedAbout } from "../study/exams/news.js";
import { examChoices, examSummaries } from "../study/exams/summary.js";
import { adviceFor } from "../study/today/advice.js";
import { questionClosedView } from "../views/common.js";
import { dropExam, howItWentView, tellHowItWent } from "../views/exams/countdown.js";
import {
  answerExamOffer,
  examAddedView,
  examListView,
  examOfferView,
  examRemovedView,
  turnExamPage,
  whichExamView,
} from "../views/exams/list.js";
import type { ScopeStep } from "../views/exams/scope.js";
import { choosePart, examGoneView, scopeView, turnScopePage } from "../views/exams/scope.js";
import type { CommandCall } from "./define.js";
import { defineCommand, type Feature, onPress } from "./define.js";

const EXAMPLE = message("exam.example");
const MOST_SUGGESTIONS = 25;

type WantedExam = { name: string; day: Day; lastDay: Day | null; subjects: string };

const offeredExams = draftsOf<WantedExam>("exam", 4);

function listReply({ context, t }: CommandCall, page: number): Reply {
  return examListView(examSummaries(context), examNewsOf(context), page, t);
}

function scopeReply({ context, t }: CommandCall, at: ScopeStep): Reply {
  const choices = examChoices(context, at.examId);
  return choices ? scopeView(choices, at, adviceFor(context), t) : examGoneView(t);
}

function add(call: CommandCall, given: ExamLine): Reply {
  const { context, t } = call;
  const typed = given.date ? given : splitExamLine(given.name, context.today);
  if (!typed.date) throw new Refusal(message("exam.add.noDate", { text: excerpt(given.name) }), EXAMPLE);
  const name = readName(typed.name || t.text("exam.defaultName"));
  const days = readExamDays(context, typed.date, EXAMPLE);
  const wanted = { name, ...days, subjects: given.subjects || typed.subjects };
  return isYearDoubtful(context, typed.date, days.day) ? propose(call, wanted) : store(call, wanted);
}

function propose({ context, t }: CommandCall, wanted: WantedExam): Reply {
  return examOfferView(wanted, offeredExams.keep(context, wanted), context.today, t);
}

/** Undefined unless a plain message speaks of an exam that is still to come. */
export function offerExam(call: CommandCall, talk: Talk): Reply | undefined {
  const said = readExamTalk(talk);
  const days = said && unlessRefused(() => readExamDays(call.context, said.date, EXAMPLE));
  return days && propose(call, { name: fitName(said.name) || call.t.text("exam.defaultName"), ...days, subjects: "" });
}

function store(call: CommandCall, { name, subjects, ...days }: WantedExam): Reply {
  const { context, t } = call;
  const { examId, changeId, isScopeSure } = addTypedExam(context, name, days, subjects);
  const added = isScopeSure ? examChoices(context, examId) : undefined;
  return added
    ? examAddedView(added, changeId, adviceFor(context), t)
    : scopeReply(call, { examId, page: 0, isAsking: 1 });
}

export const exam: Feature = {
  name: "exam",
  description: message("exam.description"),
  example: EXAMPLE,
  implied: "add",
  subcommands: [
    defineCommand({
      name: "list",
      description: message("exam.list.description"),
      example: message("exam.list.example"),
      run: (call) => listReply(call, 0),
    }),
    defineCommand({
      name: "add",
      description: message("exam.add.description"),
      example: EXAMPLE,
      options: {
        name: {
          description: message("exam.add.option.name"),
          isRequired: true,
          ask: { question: message("exam.add.question"), example: message("exam.add.answer"), isFreeText: true },
        },
        date: { description: message("exam.add.option.date") },
        subjects: { description: message("exam.add.option.subjects") },
      },
      fromText: (name) => ({ name }),
      run: add,
    }),
    defineCommand({
      name: "remove",
      description: message("exam.remove.description"),
      example: message("exam.remove.example"),
      options: {
        name: {
          description: message("exam.remove.option"),
          suggest: (context) => [...new Set(allExams(context).map(({ name }) => name))].slice(0, MOST_SUGGESTIONS),
        },
      },
      run: ({ context, t }, { name }) => {
        const { matches, exact } = examsNamed(context, name);
        return exact
          ? examRemovedView(removeExam(context, exact.id, false), t)
          : whichExamView(matches, name, context.today, t);
      },
    }),
  ],
  actions: [
    onPress(answerExamOffer, (call, { draftId, isYes }) => {
      const wanted = offeredExams.find(call.context, draftId)?.content;
      if (!wanted) return questionClosedView(call.t);
      return replacing(isYes ? store(call, wanted) : say(call.t("exam.offer.declined")));
    }),
    onPress(turnExamPage, (call, { page }) => replacing(listReply(call, page))),
    onPress(dropExam, ({ context, t }, { examId, archives }) =>
      examRemovedView(removeExam(context, examId, archives === 1), t),
    ),
    onPress(tellHowItWent, ({ context, t }, { examId, wentWell }) => {
      const finished = findFinishedExam(context, examId);
      if (finished) noteAskedAbout(context, examId);
      return finished ? howItWentView(finished, wentWell === 1, t) : examGoneView(t);
    }),
    onPress(turnScopePage, (call, at) => replacing(scopeReply(call, at))),
    onPress(choosePart, (call, { partKey, ...at }) => {
      chooseExamPart(call.context, at.examId, partKey, at.isAsking === 1);
      return replacing(scopeReply(call, { ...at, isAsking: 0 }));
    }),
  ],
};
