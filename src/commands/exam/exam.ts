import { pageOf } from "../../chat/paging.js";
import { aside, command, inRows, line, type Reply, say, strong } from "../../chat/reply.js";
import { splitExamLine } from "../../parsing/exam-line.js";
import { nameKey, readName } from "../../parsing/names.js";
import { Refusal } from "../../parsing/refusal.js";
import { plural, quote, tidy } from "../../parsing/text.js";
import { addExam, removeExam } from "../../study/edit-exams.js";
import { guessExamScope, readExamScope } from "../../study/exam-scope.js";
import { coveringExams, readExamDay, topicsIn } from "../../study/exams.js";
import { allExams, type Visit } from "../../study/visit.js";
import { defineAction, defineCommand, type Feature, shortcut, whole } from "../define.js";
import { limitOffer, reminderOffer, withOffers } from "../offers.js";
import { undoButton } from "../undo.js";
import { dateWords, pageButtons, pageWords } from "../words.js";
import { afterExamButtons, afterExamLines, dropExam } from "./countdown.js";
import { examLine, scopeActions, scopeButtons, scopeView } from "./scope.js";

const EXAMPLE = "/exam add Chemistry 14 May";
const EXAMS_PER_PAGE = 12;
const MOST_CANDIDATES = 10;

const turnPage = defineAction("exams", { page: whole });

function listView(visit: Visit, wanted: number): Reply {
  const exams = coveringExams(visit);
  if (exams.length === 0) {
    return {
      lines: [line`You have no exam yet. Add one, and I plan the days to it: ${command(EXAMPLE)}`],
      buttons: [[shortcut("Add an exam", "exam add")]],
    };
  }
  const page = pageOf(exams, wanted, EXAMS_PER_PAGE, (exam) => [line`• ${examLine(visit, exam)}`]);
  return {
    lines: [line`${strong(plural(exams.length, "exam"))}${pageWords(page)}`, ...page.lines, ...afterExamLines(visit)],
    buttons: [
      pageButtons(page, (label, to) => turnPage.button(label, { page: to })),
      afterExamButtons(visit),
      [shortcut("See the plan", "plan"), shortcut("Add", "exam add"), shortcut("Remove", "exam remove")],
    ],
  };
}

function addedView(visit: Visit, given: { name: string; date: string; subjects: string }): Reply {
  const typed = given.date ? given : splitExamLine(given.name, visit.today);
  if (!typed.date)
    throw new Refusal(`I cannot find a date in ${quote(given.name)}. It needs its day and its month.`, EXAMPLE);
  const name = readName(typed.name || "Exam");
  const day = readExamDay(visit, typed.date, EXAMPLE);
  const listed = given.subjects || typed.subjects;
  const { scope, isSure } = listed.trim()
    ? { scope: readExamScope(visit, name, listed), isSure: true }
    : guessExamScope(visit, name);
  const { examId, changeId } = addExam(visit, { name, day, ...scope });
  if (!isSure) return scopeView(visit, { examId, page: 0, isAsking: 1 });
  const added = coveringExams(visit).filter(({ id }) => id === examId);
  const isEmpty = added.every((exam) => topicsIn(visit, exam).length === 0);
  const next = isEmpty
    ? [shortcut("Add topics", "topics add"), shortcut("Import a syllabus", "import")]
    : [shortcut("See the plan", "plan")];
  const reply = {
    lines: added.map((exam) => line`📅 ${examLine(visit, exam)}`),
    buttons: [
      [...next, ...(changeId ? [undoButton(changeId)] : [])],
      added.flatMap((exam) => scopeButtons(visit, exam)),
    ],
    acknowledgement: "Added.",
  };
  return withOffers(reply, limitOffer(visit), reminderOffer(visit));
}

function removedView(visit: Visit, examId: number, archives: boolean): Reply {
  const removed = removeExam(visit, examId, archives);
  if (!removed) return aside("That exam is gone already.");
  const topics = archives
    ? `I have archived ${plural(removed.archivedCount, "topic")}, with their marks.`
    : "Its topics stay on their usual schedule.";
  return {
    lines: [line`${strong(removed.name)} is off your list. ${topics}`],
    buttons: [[undoButton(removed.changeId)]],
  };
}

export const exam: Feature = {
  name: "exam",
  description: "Tell me when your exams are",
  example: EXAMPLE,
  implied: "add",
  subcommands: [
    defineCommand({
      name: "list",
      description: "See your exams",
      example: "/exam list",
      run: ({ visit }) => listView(visit, 0),
    }),
    defineCommand({
      name: "add",
      description: "Add one. It covers the subject in its name, or the subjects and sections you list after the date",
      example: EXAMPLE,
      options: {
        name: {
          description: "Chemistry, or Mocks",
          isRequired: true,
          ask: { question: "Which exam, and when?", example: "Chemistry 14 May" },
        },
        date: { description: "14 May, 2027-05-14, or in 3 weeks" },
        subjects: { description: "If not the subject of that name: Physics, Biology > Cells" },
      },
      fromText: (name) => ({ name }),
      run: ({ visit }, args) => addedView(visit, args),
    }),
    defineCommand({
      name: "remove",
      description: "Remove one, keeping its topics",
      example: "/exam remove Chemistry",
      options: {
        name: {
          description: "Which exam",
          suggest: (visit) => [...new Set(allExams(visit).map(({ name }) => name))].slice(0, 25),
        },
      },
      run: ({ visit }, { name }) => {
        const key = nameKey(tidy(name));
        const matching = allExams(visit).filter((each) => nameKey(each.name).includes(key));
        const [exact, twin] = matching.filter((each) => nameKey(each.name) === key);
        if (exact && !twin) return removedView(visit, exact.id, false);
        if (matching.length === 0) return say(name ? `You have no exam ${quote(name)}.` : "You have no exam.");
        const buttons = matching
          .slice(0, MOST_CANDIDATES)
          .map(({ id, name: label, day }) =>
            dropExam.button(`${dateWords(day, visit.today)}: ${label}`, { examId: id, archives: 0 }),
          );
        return { lines: [["Which exam shall I remove?"]], buttons: inRows(buttons, 2) };
      },
    }),
  ],
  actions: [
    ...scopeActions,
    turnPage.handle(({ visit }, { page }) => ({ ...listView(visit, page), replaces: true })),
    dropExam.handle(({ visit }, { examId, archives }) => removedView(visit, examId, archives === 1)),
  ],
};
