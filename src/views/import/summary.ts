import { BLANK, type Line, line, strong } from "../../chat/reply.js";
import { groupBy, present } from "../../core/lists.js";
import type { PlainCode } from "../../core/message.js";
import { clip, excerpt } from "../../core/text.js";
import type { FileReading, ListedRow } from "../../formats/import/reading.js";
import { dateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { arrangeChoices } from "../../parsing/choices.js";
import { pathText } from "../../parsing/names.js";
import type { Sides } from "../../parsing/questions.js";
import { plainSide } from "../../parsing/sides.js";
import type { Day } from "../../scheduling/day.js";
import { encodeMark } from "../../scheduling/mark.js";
import { marksAmong } from "../../scheduling/replay.js";
import type { Imported } from "../../study/import/apply.js";
import type { IncomingTopic, PortableSettings } from "../../study/import/bundle.js";
import type { Correction } from "../../study/questions/bank.js";
import { andMoreLines, markWords } from "../common.js";
import { choiceLines, shortSide } from "../questions/sides.js";
import { mappingLines } from "./columns.js";

const MOST_SAMPLES = 4;
const MOST_SKIPPED = 3;

const SETTING_NAMES: Record<keyof PortableSettings, PlainCode> = {
  zone: "import.setting.zone",
  language: "import.setting.language",
  dayStartHour: "import.setting.dayStart",
  ruleSet: "import.setting.rules",
  passMark: "import.setting.passMark",
  subjectPassMarks: "import.setting.passMark",
  gradeChoices: "import.setting.grades",
  targetGrades: "import.setting.grades",
  bareScale: "import.setting.scale",
  startingEase: "import.setting.ease",
  target: "import.setting.target",
  dailyLimit: "import.setting.dailyLimit",
  weekendLimit: "import.setting.weekendLimit",
  cardLimit: "import.setting.cardLimits",
  newCardLimit: "import.setting.cardLimits",
  restDays: "import.setting.restDays",
  reminderMinute: "import.setting.reminders",
  reminderDays: "import.setting.reminders",
  remindersOn: "import.setting.reminders",
};

function sampleFacts(topic: IncomingTopic, today: Day, t: Translator): string {
  const { entries, notBeforeDay, note, kind, questions = [] } = topic;
  if (kind === "card") return shortSide(questions[0]?.answer ?? "", 40);
  if (questions.length > 0) return t.text("question.count", { count: questions.length });
  const marks = marksAmong(entries);
  const last = marks.at(-1);
  if (last) {
    const latest = { mark: markWords(last.mark, t), date: dateWords(last.day, today, t) };
    return marks.length > 1
      ? t.text("import.sample.marks", { ...latest, count: marks.length - 1 })
      : t.text("import.sample.mark", latest);
  }
  return notBeforeDay ? t.text("import.sample.from", { date: dateWords(notBeforeDay, today, t) }) : excerpt(note ?? "");
}

function sampleLine(topic: IncomingTopic, today: Day, t: Translator): Line {
  const name = strong(clip(pathText(topic), 80));
  const facts = sampleFacts(topic, today, t);
  return facts ? line`• ${name} · ${facts}` : line`• ${name}`;
}

/** One question as it will be asked, with its right answer. A plain card's sides are in the list above already. */
function sampleQuestionLines(topics: readonly IncomingTopic[], t: Translator): Line[] {
  const all = topics.flatMap(({ kind, questions = [] }) =>
    questions.filter(({ wrongChoices, explanation }) => kind !== "card" || wrongChoices.length > 0 || explanation),
  );
  const question = all.find(({ wrongChoices }) => wrongChoices.length > 0) ?? all[0];
  if (!question) return [];
  const { prompt, answer, explanation } = question;
  const choices = arrangeChoices(question, (own) => own.sort());
  return [
    BLANK,
    t("import.sample.question", { prompt: shortSide(prompt, 250) }),
    ...choiceLines(choices.map(plainSide), 400),
    t("quiz.right", { answer: shortSide(answer, 150) }),
    ...(explanation ? [line`💡 ${shortSide(explanation, 150)}`] : []),
  ];
}

/** What was understood, with enough of it for a misreading to show. `isWhole` is for a terminal, which has the room. */
export function readingLines(reading: FileReading, today: Day, t: Translator, isWhole = false): Line[] {
  const { kind, bundle, tables = [], encoding, rows, lostEquationCount: lostCount = 0, mediaLosses = [] } = reading;
  const { topics } = bundle;
  const { skipped: left = [], repeatedCount = 0, excusedCount = 0 } = rows ?? {};
  const skipped = left.filter(({ cause }) => cause.code !== "file.skipped.media");
  const mediaCount = left.length - skipped.length;
  const areCards = topics.length > 0 && topics.every((topic) => topic.kind === "card");
  const mostSkipped = isWhole ? Infinity : MOST_SKIPPED;
  const asked = sampleQuestionLines(topics, t);
  const sample = encoding && dependentName(topics);
  return present([
    t(areCards ? "import.readAsCards" : "import.readAs", { kind: clip(t.textOf(kind), 200), count: topics.length }),
    ...topics.slice(0, MOST_SAMPLES).map((topic) => sampleLine(topic, today, t)),
    ...andMoreLines(topics.length - MOST_SAMPLES, t),
    ...asked,
    asked.length > 0 && tables.length > 0 && BLANK,
    ...mappingLines(tables, t, isWhole),
    ...skipped.slice(0, mostSkipped).map((row) => t("import.skipped", { row: rowLine(row, t) })),
    skipped.length > mostSkipped && t("import.skipped.more", { count: skipped.length - mostSkipped }),
    mediaCount > 0 && t("import.needMedia", { count: mediaCount }),
    ...[...groupBy(mediaLosses, (cause) => cause)].map(([cause, { length: count }]) =>
      t("import.mediaLost", { cause, count }),
    ),
    lostCount > 0 && t("import.lostEquations", { count: lostCount }),
    repeatedCount > 0 && t("import.repeatedRows", { count: repeatedCount }),
    excusedCount > 0 && t("import.excusedRows", { count: excusedCount }),
    encoding !== undefined && t("import.encoding", { encoding, sample: clip(sample || (topics[0]?.name ?? ""), 60) }),
  ]);
}

/** A text that another encoding would spell otherwise. */
function dependentName(topics: readonly IncomingTopic[]): string | undefined {
  return topics
    .flatMap(({ name, subject, section, questions = [] }) => [
      name,
      subject,
      section,
      ...questions.flatMap(({ prompt, answer }) => [answer, prompt]),
    ])
    .find((text) => /[^\0-\x7f]/.test(text));
}

function rowLine({ place, cause }: ListedRow, t: Translator): Line {
  return t("file.placeAndCause", { place: clip(t.textOf(place), 60), cause });
}

export function badRowLines(bad: readonly ListedRow[], most: number, t: Translator): Line[] {
  return [
    ...bad.slice(0, most).map((row) => rowLine(row, t)),
    ...(bad.length > most ? [t("import.badRows.more", { count: bad.length - most })] : []),
  ];
}

/** None where no mark differs. */
export function differenceLines({ differing }: Imported, today: Day, t: Translator): Line[] {
  return differing.slice(0, 1).map(({ topic, day, before, now }) =>
    t("import.differing", {
      count: differing.length,
      topic,
      date: dateWords(day, today, t),
      before: encodeMark(before),
      now: encodeMark(now),
    }),
  );
}

function additionCounts({ newTopics, newCards, newQuestions, newMarks, newPapers }: Imported, t: Translator): string[] {
  return present([
    newTopics > 0 && t.text("common.topicCount", { count: newTopics }),
    newCards > 0 && t.text("card.count", { count: newCards }),
    newQuestions > 0 && t.text("question.count", { count: newQuestions }),
    newMarks > 0 && t.text("import.markCount", { count: newMarks }),
    newPapers > 0 && t.text("import.paperCount", { count: newPapers }),
  ]);
}

/** A changed answer is named before anything else that changes, as it is what the student must check. */
function correctionWords(corrections: readonly Correction[], t: Translator): string[] {
  const changedIn = (side: keyof Sides) => corrections.find(({ before, now }) => before[side] !== now[side]);
  const side = changedIn("answer") ? "answer" : "prompt";
  const { before, now } = changedIn(side) ?? {};
  const count = corrections.length;
  if (!before || !now) return count > 0 ? [t.text("import.corrected.details", { count })] : [];
  return [t.text("import.corrected", { count, before: shortSide(before[side], 40), now: shortSide(now[side], 40) })];
}

/** What an import did, or what it would do. */
export function outcomeWords(imported: Imported, isDone: boolean, t: Translator): string {
  const { changeId, repeatedMarks, repeatedTopics, replacedMarks, corrections, changedSettings } = imported;
  if (changeId === undefined) return t.text("import.nothingNew");
  const settings = t.list([...new Set(changedSettings.map((key) => t.text(SETTING_NAMES[key])))]);
  const counts = additionCounts(imported, t);
  const sentences: string[] = [];
  if (counts.length > 0) sentences.push(t.text(isDone ? "import.done" : "import.preview", { what: t.all(counts) }));
  else if (isDone || corrections.length === 0)
    sentences.push(t.text(isDone ? "import.done.update" : "import.preview.update"));
  if (repeatedMarks > 0) sentences.push(t.text("import.repeated", { count: repeatedMarks }));
  else if (repeatedTopics > 0) sentences.push(t.text("import.repeatedTopics", { count: repeatedTopics }));
  sentences.push(...correctionWords(corrections, t));
  if (replacedMarks > 0) sentences.push(t.text("import.replaced", { count: replacedMarks }));
  if (settings.length > 0)
    sentences.push(t.text(isDone ? "import.done.settings" : "import.preview.settings", { settings }));
  return sentences.join(" ");
}
