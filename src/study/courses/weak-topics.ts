import type { Course } from "../../store/courses.js";
import { groupWithId } from "../../store/groups.js";
import type { KnownMember } from "../../store/members.js";
import type { StudentContext } from "../core/context.js";
import { servicesOf } from "../core/database.js";
import { classMembers } from "../groups/membership.js";
import type { RollCall } from "../groups/roll-call.js";
import { classFigures, percentsOf, workOf } from "./figures.js";
import { courseContent } from "./versions.js";

export interface TopicStanding {
  name: string;
  /** The group is given a word, and never the figure. */
  standing: "weak" | "shaky" | "sound";
}

const [SHAKY_FROM, SOUND_FROM] = [50, 70];
const MOST_MEMBERS_ASKED_AFTER = 50;

export function sharersIn(context: StudentContext, { groupId }: Pick<Course, "groupId">): KnownMember[] {
  const services = servicesOf(context);
  const group = groupWithId(services.db, groupId);
  return group ? classMembers(services, group).filter(({ shares }) => shares) : [];
}

/** How the members who share did in their latest mark on each of the course's topics, in its order. */
export async function weakTopics(
  context: StudentContext,
  rollCall: RollCall,
  course: Course,
): Promise<TopicStanding[]> {
  const sharerIds = (): Set<number> => new Set(sharersIn(context, course).map(({ studentId }) => studentId));
  await rollCall(sharersIn(context, course).slice(0, MOST_MEMBERS_ASKED_AFTER));
  const topics = courseContent(context, course).topics.filter(({ kind }) => kind !== "card");
  const work = await workOf(context, course.id, topics, [...sharerIds()]);
  const remaining = sharerIds();
  const current = work.filter(({ studentId }) => remaining.has(studentId));
  const figures = classFigures(
    context,
    course.id,
    "group",
    new Map(current.map((each) => [each.studentId, percentsOf(each)])),
  );
  return topics.flatMap(({ id, name }) => {
    const percent = figures.get(String(id))?.percent;
    if (percent === undefined) return [];
    return { name, standing: percent >= SOUND_FROM ? "sound" : percent >= SHAKY_FROM ? "shaky" : "weak" } as const;
  });
}
