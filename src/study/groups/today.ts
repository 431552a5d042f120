import type { GroupChat } from "../../core/group-chat.js";
import { periodOf } from "../../planning/board.js";
import type { Day } from "../../scheduling/day.js";
import { followerIds } from "../../store/followers.js";
import { memberCount } from "../../store/members.js";
import type { StudentContext } from "../core/context.js";
import { servicesOf } from "../core/database.js";
import type { Services } from "../core/services.js";
import type { Board } from "./board.js";
import { type GoalProgress, weekSoFar } from "./goal.js";
import { classIds, type Group, groupAt, groupToday } from "./group.js";
import { classMembers, memberNames } from "./membership.js";
import { findOwnDays } from "./own-days.js";
import type { RollCall } from "./roll-call.js";

/** Who has finished their list. Those who have not are only counted. */
export interface GroupDay extends Pick<Board, "course"> {
  day: Day;
  names: string[];
  doneCount: number;
  memberCount: number;
  goal?: GoalProgress;
}

/** As many of the longest as fit in a message. */
const MOST_NAMES = 40;

/** A group's day before anyone is named. */
type DayTally = Pick<GroupDay, "day" | "course" | "goal"> & { doneIds: number[] };

function tallyDay(services: Services, group: Group, course: Board["course"]): DayTally {
  const day = groupToday(services, group);
  // The goal is the whole class's, so a course's board neither shows nor counts it.
  const weeklyGoal = course ? null : group.weeklyGoal;
  const { onLastDay, onDayBefore, goal } = weekSoFar(services, { ...group, weeklyGoal }, periodOf("week", day));
  // West of the group, a member's evening falls on the group's next day.
  const ownDays = findOwnDays(services, onDayBefore);
  const stillOnDayBefore = onDayBefore.filter((id) => (ownDays.get(id) ?? day) < day);
  const done = new Set([...onLastDay, ...stillOnDayBefore]);
  const ids = course ? followerIds(services.db, course.id).filter((id) => done.has(id)) : [...done];
  // Where not all can be named, a different few are each day.
  const start = ids.length > MOST_NAMES ? (day * MOST_NAMES) % ids.length : 0;
  return { day, course, goal, doneIds: [...ids.slice(start), ...ids.slice(0, start)] };
}

export function groupDay(services: Services, group: Group, course?: Board["course"]): GroupDay {
  return describeDay(services, group, tallyDay(services, group, course));
}

function describeDay(services: Services, group: Group, { day, course, goal, doneIds }: DayTally): GroupDay {
  const { db } = services;
  const names = memberNames(services, group, doneIds.slice(0, MOST_NAMES));
  const following = course && memberNames(services, group, followerIds(db, course.id));
  return {
    day,
    course,
    names: [...names.values()].sort((a, b) => a.localeCompare(b)),
    doneCount: doneIds.length,
    memberCount: following?.size ?? memberCount(db, classIds(group)),
    goal,
  };
}

/** Without those who turn out to have left. */
export async function checkedGroupDay(
  services: Services,
  rollCall: RollCall,
  group: Group,
  course?: Board["course"],
): Promise<GroupDay> {
  const tally = tallyDay(services, group, course);
  const hasAnyLeft = await rollCall(classMembers(services, group, tally.doneIds.slice(0, MOST_NAMES)));
  return hasAnyLeft ? groupDay(services, group, course) : describeDay(services, group, tally);
}

/** Undefined for a group of which nothing is stored yet. */
export async function groupDayAt(
  context: StudentContext,
  rollCall: RollCall,
  groupChat: GroupChat,
  course: Board["course"],
): Promise<GroupDay | undefined> {
  const group = groupAt(context, groupChat);
  return group && checkedGroupDay(servicesOf(context), rollCall, group, course);
}
