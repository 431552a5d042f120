import { setImmediate as yieldToCommands } from "node:timers/promises";
import type { GroupChat } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { nameKey, slugOf } from "../../parsing/names.js";
import { retentionOn, type Status, statusOf } from "../../scheduling/retention.js";
import { mean } from "../../scheduling/summary.js";
import type { KnownMember } from "../../store/members.js";
import { topicsOf } from "../../store/topics.js";
import type { Services } from "../services.js";
import type { StudentContext } from "../student/context.js";
import { servicesOf } from "../student/database.js";
import { type Group, groupAt, groupToday } from "./group.js";
import { classMembers } from "./membership.js";
import type { RollCall } from "./roll-call.js";
import type { Syllabus } from "./syllabus.js";
import { syllabusAt } from "./syllabus.js";

export interface TopicStatus {
  name: string;
  status: Status;
}

export interface WeakTopics {
  /** In syllabus order. */
  topics: TopicStatus[];
  /** A topic is left out until this many members who share have marks in it. */
  fewestMembers: number;
}

/** With fewer, a status would point at someone. */
const MEMBERS_FOR_A_STATUS = 3;
const MOST_MEMBERS_ASKED_AFTER = 50;
const STUDENTS_PER_TURN = 50;

/** How the members who share remember the syllabus's topics. */
export async function weakTopics(
  context: StudentContext,
  rollCall: RollCall,
  groupChat: GroupChat,
): Promise<WeakTopics> {
  const services = servicesOf(context);
  const group = groupAt(context, groupChat);
  const syllabus = syllabusAt(context, groupChat);
  if (!group || !syllabus) throw new Refusal(message("group.syllabus.none"));
  const sharers = (): KnownMember[] => classMembers(services, group).filter(({ shares }) => shares);
  await rollCall(sharers().slice(0, MOST_MEMBERS_ASKED_AFTER));
  const studentIds = [...new Set(sharers().map(({ studentId }) => studentId))];
  return { topics: await classStatuses(services, group, syllabus, studentIds), fewestMembers: MEMBERS_FOR_A_STATUS };
}

async function classStatuses(
  services: Services,
  group: Group,
  { topics }: Syllabus,
  studentIds: number[],
): Promise<TopicStatus[]> {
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
