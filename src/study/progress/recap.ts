import { groupBy } from "../../core/lists.js";
import { mondayOf } from "../../planning/board.js";
import { runsOf } from "../../planning/exam.js";
import { waitingToStart } from "../../planning/new-topics.js";
import { isStarted, returnDay } from "../../planning/topic.js";
import { studyDaysOf } from "../../store/study-days.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { readTopics } from "../core/records.js";
import { listSettings } from "../today/list.js";
import type { TopicRise } from "./rises.js";
import { findRises } from "./rises.js";

/** How last week went, and what this one brings. */
export interface Recap {
  studiedDayCount: number;
  rises: TopicRise[];
  /** The next new topic of each subject, or once all are started, those that come back first. */
  coming: Topic[];
}

const MOST_TOPICS_COMPARED = 50;
const MOST_COMING = 3;

/** Undefined unless a reminder now would be the week's first. A week without study is passed over in silence. */
export function readRecap(context: StudentContext): Recap | undefined {
  const { student, today } = context;
  const monday = mondayOf(today);
  if ((student.lastRemindedDay ?? -1) >= monday) return undefined;
  const studiedDayCount = studyDaysOf(dbOf(context), student.id, monday - 7).filter(({ day }) => day < monday).length;
  if (studiedDayCount === 0) return undefined;
  const topics = readTopics(context);
  const started = topics.filter(isStarted);
  const seen = started.filter(({ progress }) => progress.lastDay >= monday - 7 && progress.totalReviews > 1);
  const unstarted = waitingToStart(runsOf(topics, listSettings(context)), today);
  const returning = started.filter((topic) => returnDay(topic) > today && returnDay(topic) < monday + 7);
  const coming =
    unstarted.length > 0
      ? [...groupBy(unstarted, ({ subject }) => subject).values()].flatMap((own) => own.slice(0, 1))
      : returning.sort((a, b) => returnDay(a) - returnDay(b));
  return {
    studiedDayCount,
    rises: findRises(context, seen.slice(0, MOST_TOPICS_COMPARED), monday - 7, monday - 1),
    coming: coming.slice(0, MOST_COMING),
  };
}
