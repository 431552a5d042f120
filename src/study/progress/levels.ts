import { getOrAdd } from "../../core/lists.js";
import { nameKey } from "../../parsing/names.js";
import { type Level, levelOf, type Result, resultOf, type TopicResult } from "../../planning/level.js";
import { findTarget, type GradeTable, gradeOf, gradeTableFor } from "../../scheduling/grades.js";
import { percentOf } from "../../scheduling/mark.js";
import { marksAmong } from "../../scheduling/replay.js";
import { historyOf, type StoredEntry } from "../../store/history.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { allPapers, readTopics } from "../core/records.js";

export interface SubjectLevel extends Level {
  /** Empty for what is in no subject. */
  subject: string;
  grade: string;
  gradeTable: GradeTable;
  target?: GradeTable[number];
  /** Every result, oldest first. */
  papers: Result[];
  tests: TopicResult[];
}

/** One for each subject that has a result, in syllabus order, and last for whatever has no subject. */
export function levelsOf(
  context: StudentContext,
  topics: readonly Topic[] = readTopics(context),
  papers: ReturnType<typeof allPapers> = allPapers(context),
): SubjectLevel[] {
  const bySubject = new Map<string, Pick<SubjectLevel, "subject" | "papers" | "tests">>();
  const resultsIn = (subject: string) =>
    getOrAdd(bySubject, nameKey(subject), () => ({ subject, papers: [], tests: [] }));
  for (const { id, subject, progress } of topics)
    resultsIn(subject).tests.push(...testsIn(progress ? historyOf(dbOf(context), id) : []));
  for (const paper of papers) resultsIn(paper.subject).papers.push(resultOf(paper));

  return [...bySubject.values()]
    .sort((a, b) => Number(!a.subject) - Number(!b.subject))
    .flatMap((results) => {
      results.tests.sort((a, b) => a.day - b.day);
      const level = levelOf(results.papers, results.tests);
      const gradeTable = gradeTableFor(context.student, results.subject);
      return level
        ? {
            ...results,
            ...level,
            gradeTable,
            target: findTarget(context.student, results.subject),
            grade: gradeOf(gradeTable, level.percent),
          }
        : [];
    });
}

/** A retry comes straight after going over the answers, so only a day's first test mark counts. */
function testsIn(history: StoredEntry[]): TopicResult[] {
  const tests = marksAmong(history).flatMap(({ topicId, day, mark }) =>
    mark.kind === "quality" ? [] : { topicId, day, percent: percentOf(mark) },
  );
  return tests.filter(({ day }, index) => tests[index - 1]?.day !== day);
}
