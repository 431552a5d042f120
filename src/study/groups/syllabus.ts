import { randomUUID } from "node:crypto";
import type { GroupChat } from "../../core/group-chat.js";
import { checkTopicCount } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt, tidy } from "../../core/text.js";
import { nameKey, pathKey } from "../../parsing/names.js";
import type { Day } from "../../scheduling/day.js";
import { findSyllabus, saveSyllabus } from "../../store/groups.js";
import { EVERY_SUBJECT } from "../exams/exams.js";
import { importBundles } from "../import/apply.js";
import type { IncomingTopic } from "../import/bundle.js";
import type { StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { classIds, groupAt, writeGroup } from "./group.js";

export interface Syllabus {
  /** Outlasts changes to the rest. */
  key: string;
  topics: IncomingTopic[];
  /** Its name is empty where the admin gave none and the topics have no one subject. */
  exam?: { name: string; day: Day };
}

export interface Adopted {
  syllabus: Syllabus;
  /** Absent when the student had all of it. */
  changeId?: number;
  newTopics: number;
}

export function syllabusAt(context: StudentContext, groupChat: GroupChat): Syllabus | undefined {
  const group = groupAt(context, groupChat);
  const content = group && findSyllabus(dbOf(context), group.id);
  return content === undefined ? undefined : JSON.parse(content);
}

export interface SyllabusEdit {
  /** Take the place of the topics so far. */
  replacing?: IncomingTopic[];
  adding?: IncomingTopic[];
  /** A topic's name. */
  removing?: string;
  examName?: string;
  examDay?: Day;
}

/** Whatever is not given stays as it was. Marks in the admin's file are their own, and are left out. */
export function editSyllabus(
  context: StudentContext,
  groupChat: GroupChat,
  { replacing, adding = [], removing, examName, examDay }: SyllabusEdit,
): Syllabus {
  return writeGroup(context, groupChat, (group) => {
    const stored = syllabusAt(context, groupChat);
    // A file with none of the old subjects is another course, which must not take over the members' exam.
    const isAnother = replacing?.every(
      ({ subject }) => subject && stored?.topics.every((old) => old.subject !== subject),
    );
    const former = isAnother ? undefined : stored;
    const kept = replacing ?? former?.topics ?? [];
    const known = new Set(
      kept.flatMap((topic) => [pathKey({ ...topic, section: "" }), pathKey({ ...topic, subject: "", section: "" })]),
    );
    const listed = [...kept, ...adding.filter((topic) => !known.has(pathKey(topic)))].map(
      ({
        slug,
        subject,
        section,
        name,
        prompt = null,
        answer = null,
        notBeforeDay = null,
        cardKey,
        wrongChoices,
        questions,
      }) => ({
        cardKey,
        wrongChoices,
        questions,
        slug,
        subject: subject || examName || onlySubjectOf(former?.topics ?? []),
        section,
        name,
        prompt,
        answer,
        notBeforeDay,
        entries: [],
      }),
    );
    const isRemoved = ({ name }: IncomingTopic): boolean =>
      removing !== undefined && nameKey(name) === nameKey(tidy(removing));
    if (removing !== undefined && !listed.some(isRemoved))
      throw new Refusal(message("group.syllabus.noSuchTopic", { text: excerpt(removing) }));
    const topics = [
      ...new Map(listed.filter((topic) => !isRemoved(topic)).map((topic) => [pathKey(topic), topic])).values(),
    ];
    if (topics.length === 0) throw new Refusal(message("group.syllabus.needsTopics"));
    checkTopicCount(topics.length);

    const name = examName || former?.exam?.name || onlySubjectOf(topics);
    const day = examDay ?? former?.exam?.day;
    const syllabus = { key: former?.key ?? randomUUID(), topics, exam: day === undefined ? undefined : { name, day } };
    saveSyllabus(dbOf(context), classIds(group), JSON.stringify(syllabus));
    return syllabus;
  });
}

function onlySubjectOf(topics: IncomingTopic[]): string {
  const [subject = "", another] = new Set(topics.map((topic) => topic.subject));
  return another === undefined ? subject : "";
}

export function clearSyllabus(context: StudentContext, groupChat: GroupChat): void {
  writeGroup(context, groupChat, (group) => saveSyllabus(dbOf(context), classIds(group), undefined));
}

/**
 * It is an import: the member's own history stays, and a second time adds only what is new. A student's exam must have
 * a name, so one without is called `unnamedExam`. Undefined where the group has no syllabus.
 */
export function adoptSyllabus(context: StudentContext, groupChat: GroupChat, unnamedExam: string): Adopted | undefined {
  const syllabus = syllabusAt(context, groupChat);
  if (!syllabus) return undefined;
  const { key: syllabusKey, topics, exam } = syllabus;
  const listed = [...new Set(topics.map(({ subject }) => subject))];
  const subjects = listed.includes("") ? [EVERY_SUBJECT] : listed;
  const exams =
    exam && exam.day > context.today ? [{ name: exam.name || unnamedExam, day: exam.day, subjects, syllabusKey }] : [];
  const label = message("undo.label.adopt");
  const { changeId, newTopics, newCards } = importBundles(context, [{ topics, exams }], { manner: "corrects", label });
  return { syllabus, changeId, newTopics: newTopics + newCards };
}
