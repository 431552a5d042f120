import { randomUUID } from "node:crypto";
import { setImmediate as yieldToCommands } from "node:timers/promises";
import type { GroupChat } from "../../core/group-chat.js";
import { checkTopicCount } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { quote, tidy } from "../../core/text.js";
import { nameKey, pathKey, slugOf } from "../../parsing/names.js";
import type { Day } from "../../scheduling/day.js";
import { retentionOn, type Status, statusOf } from "../../scheduling/retention.js";
import { mean } from "../../scheduling/summary.js";
import { findSyllabus, saveSyllabus } from "../../store/groups.js";
import { topicsOf } from "../../store/topics.js";
import { EVERY_SUBJECT } from "../exams/exams.js";
import { type Imported, importBundles } from "../import/apply.js";
import type { IncomingTopic } from "../import/bundle.js";
import type { Services } from "../services.js";
import type { StudentContext } from "../student/context.js";
import { dbOf, servicesOf } from "../student/database.js";
import { classIds, type Group, groupToday, writeGroup } from "./group.js";

export interface Syllabus {
  /** Outlasts changes to the rest. */
  key: string;
  topics: IncomingTopic[];
  exam?: { name: string; day: Day };
}

/** With fewer, a status would point at someone. */
export const MEMBERS_FOR_A_STATUS: number = 3;
const STUDENTS_PER_TURN = 50;

export function syllabusOf({ db }: Services, group: Group | undefined): Syllabus | undefined {
  const content = group && findSyllabus(db, group.id);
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
    const stored = syllabusOf(servicesOf(context), group);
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
      ({ slug, subject, section, name, prompt = null, answer = null, notBeforeDay = null }) => ({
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
      throw new Refusal(`The syllabus has no topic ${quote(removing)}.`);
    const topics = [
      ...new Map(listed.filter((topic) => !isRemoved(topic)).map((topic) => [pathKey(topic), topic])).values(),
    ];
    if (topics.length === 0)
      throw new Refusal(
        "A syllabus needs topics, as a file or a list:",
        "/group syllabus 14 May -> Chemistry > Acids; Moles",
      );
    checkTopicCount(topics.length);

    const name = examName || former?.exam?.name || onlySubjectOf(topics) || "Class exam";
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

/** It is an import: the member's own history stays, and a second time adds only what is new. */
export function adoptSyllabus(context: StudentContext, { key, topics, exam }: Syllabus): Imported {
  const subjects = [...new Set(topics.map(({ subject }) => subject))];
  const exams =
    exam && exam.day > context.today
      ? [{ ...exam, subjects: subjects.includes("") ? [EVERY_SUBJECT] : subjects, syllabusKey: key }]
      : [];
  return importBundles(context, [{ topics, exams }], { manner: "corrects", label: message("undo.label.adopt") });
}

/** A word for each topic that enough of these students have marks in, in syllabus order. */
export async function classStatuses(
  services: Services,
  group: Group,
  { topics }: Syllabus,
  studentIds: number[],
): Promise<{ name: string; status: Status }[]> {
  const today = groupToday(services, group);
  const wanted = topics.map(({ name, subject, slug }) => ({
    name,
    slug: slug ?? slugOf(name),
    key: nameKey(name),
    subject: nameKey(subject),
    retentions: [] as number[],
  }));
  for (const [index, studentId] of studentIds.entries()) {
    const started = topicsOf(services.db, studentId).filter(({ progress, isArchived }) => progress && !isArchived);
    const own = new Map(started.map(({ nameKey: key, subject, progress }) => [`${nameKey(subject)}>${key}`, progress]));
    const anywhere = new Map(started.map(({ nameKey: key, progress }) => [key, progress]));
    const renamed = new Map(
      started.flatMap(({ slug, name, progress }) => (slug === slugOf(name) ? [] : [[slug, progress] as const])),
    );
    for (const { key, slug, subject, retentions } of wanted) {
      const progress =
        (subject ? (own.get(`${subject}>${key}`) ?? own.get(`>${key}`)) : anywhere.get(key)) ?? renamed.get(slug);
      if (progress) retentions.push(retentionOn(progress, today));
    }
    if ((index + 1) % STUDENTS_PER_TURN === 0) await yieldToCommands();
  }
  return wanted.flatMap(({ name, retentions }) =>
    retentions.length >= MEMBERS_FOR_A_STATUS ? { name, status: statusOf(mean(retentions)) } : [],
  );
}
