import { randomUUID } from "node:crypto";
import { setImmediate as yieldToCommands } from "node:timers/promises";
import { nameKey } from "../../parsing/names.js";
import { Refusal } from "../../parsing/refusal.js";
import type { Day } from "../../scheduling/day.js";
import { retentionOn, type Status, statusOf } from "../../scheduling/retention.js";
import { mean } from "../../scheduling/summary.js";
import { findSyllabus, saveSyllabus } from "../../store/groups.js";
import { topicsOf } from "../../store/topics.js";
import { type Imported, importBundles } from "../import/apply.js";
import type { IncomingTopic } from "../import/bundle.js";
import type { Study, Visit } from "../visit.js";
import { classIds, type Group, groupToday, type Venue, writeGroup } from "./group.js";

export interface Syllabus {
  /** Outlasts changes to the rest. */
  key: string;
  topics: IncomingTopic[];
  exam?: { name: string; day: Day };
}

/** With fewer, a status would point at someone. */
export const MEMBERS_FOR_A_STATUS: number = 3;
const STUDENTS_PER_TURN = 50;

export function syllabusOf({ db }: Study, group: Group | undefined): Syllabus | undefined {
  const content = group && findSyllabus(db, group.id);
  return content === undefined ? undefined : JSON.parse(content);
}

/** Whatever is not given stays as it was. Marks in the admin's file are their own, and are left out. */
export function setSyllabus(
  visit: Visit,
  venue: Venue,
  given: { topics?: IncomingTopic[]; name?: string; day?: Day },
): Syllabus {
  return writeGroup(visit, venue, (group) => {
    const former = syllabusOf(visit.study, group);
    const listed = given.topics ?? former?.topics;
    if (!listed)
      throw new Refusal(
        "Send the topics too, as a file or a list:",
        "/group syllabus 14 May -> Chemistry > Acids; Moles",
      );
    const topics = listed.map(
      ({ slug, subject, section, name, prompt = null, answer = null, notBeforeDay = null }) => ({
        slug,
        subject: subject || (given.name ?? ""),
        section,
        name,
        prompt,
        answer,
        notBeforeDay,
        entries: [],
      }),
    );
    const [subject, another] = new Set(topics.map((topic) => topic.subject));
    const name = given.name || former?.exam?.name || (another === undefined && subject) || "Class exam";
    const day = given.day ?? former?.exam?.day;
    const syllabus = { key: former?.key ?? randomUUID(), topics, exam: day === undefined ? undefined : { name, day } };
    for (const id of classIds(group)) saveSyllabus(visit.db, id, JSON.stringify(syllabus));
    return syllabus;
  });
}

export function clearSyllabus(visit: Visit, venue: Venue): void {
  writeGroup(visit, venue, (group) => {
    for (const id of classIds(group)) saveSyllabus(visit.db, id, undefined);
  });
}

/** It is an import: the member's own history stays, and a second time adds only what is new. */
export function adoptSyllabus(visit: Visit, { key, topics, exam }: Syllabus): Imported {
  const subjects = [...new Set(topics.map(({ subject }) => subject))];
  const exams =
    exam && exam.day > visit.today
      ? [{ ...exam, subjects: subjects.includes("") ? [] : subjects, syllabusKey: key }]
      : [];
  return importBundles(visit, [{ topics, exams }], { label: "adopting the group's syllabus" });
}

/** A word for each topic that enough of these students have marks in, in syllabus order. */
export async function classStatuses(
  study: Study,
  group: Group,
  { topics }: Syllabus,
  studentIds: number[],
): Promise<{ name: string; status: Status }[]> {
  const today = groupToday(study, group);
  const wanted = topics.map(({ name, subject }) => ({
    name,
    key: nameKey(name),
    subject: nameKey(subject),
    retentions: [] as number[],
  }));
  for (const [index, studentId] of studentIds.entries()) {
    const started = topicsOf(study.db, studentId).filter(({ progress }) => progress);
    const own = new Map(started.map(({ nameKey: key, subject, progress }) => [`${nameKey(subject)}>${key}`, progress]));
    const anywhere = new Map(started.map(({ nameKey: key, progress }) => [key, progress]));
    for (const { key, subject, retentions } of wanted) {
      const progress = subject ? (own.get(`${subject}>${key}`) ?? own.get(`>${key}`)) : anywhere.get(key);
      if (progress) retentions.push(retentionOn(progress, today));
    }
    if ((index + 1) % STUDENTS_PER_TURN === 0) await yieldToCommands();
  }
  return wanted.flatMap(({ name, retentions }) =>
    retentions.length >= MEMBERS_FOR_A_STATUS ? { name, status: statusOf(mean(retentions)) } : [],
  );
}
