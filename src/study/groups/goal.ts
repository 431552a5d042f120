import type { GroupChat } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { type Period, periodOf } from "../../planning/board.js";
import { memberCount } from "../../store/members.js";
import { type Finishes, finishesOf } from "../../store/standings.js";
import type { StudentContext } from "../core/context.js";
import { servicesOf } from "../core/database.js";
import type { Services } from "../core/services.js";
import { updateClass } from "./admin.js";
import { classIds, type Group, groupAt, groupToday, writeGroup } from "./group.js";
import { postsOf } from "./posts.js";

/** In finished days, of all members together. */
export interface GoalProgress {
  goal: number;
  finished: number;
}

export interface GoalStatus {
  /** This week's. Absent while there is no goal. */
  progress?: GoalProgress;
  memberCount: number;
  hasWeeklyPost: boolean;
}

const HIGHEST_GOAL = 1_000_000;

/** Who finished on the week's latest day, and how the goal stands if there is one. */
export function weekSoFar(
  { db }: Services,
  group: Group,
  week: Period,
): Omit<Finishes, "dayCount"> & { goal?: GoalProgress } {
  const goal = group.weeklyGoal;
  // Without a goal, no day needs counting.
  const firstDay = goal === null ? week.lastDay + 1 : Math.max(week.firstDay, group.firstCountedDay);
  const { dayCount, ...finishers } = finishesOf(db, classIds(group), { ...week, firstDay });
  return { ...finishers, goal: goal === null ? undefined : { goal, finished: dayCount } };
}

export function goalProgress(services: Services, group: Group, week: Period): GoalProgress | undefined {
  return group.weeklyGoal === null ? undefined : weekSoFar(services, group, week).goal;
}

export function goalStatus(context: StudentContext, groupChat: GroupChat): GoalStatus {
  const [services, group] = [servicesOf(context), groupAt(context, groupChat)];
  if (!group) return { memberCount: 0, hasWeeklyPost: false };
  return {
    progress: goalProgress(services, group, periodOf("week", groupToday(services, group))),
    memberCount: memberCount(services.db, classIds(group)),
    hasWeeklyPost: postsOf(group) !== "none",
  };
}

export function setGoal(context: StudentContext, groupChat: GroupChat, weeklyGoal: number | null): void {
  if (weeklyGoal !== null && !(Number.isInteger(weeklyGoal) && weeklyGoal >= 1 && weeklyGoal <= HIGHEST_GOAL))
    throw new Refusal(message("group.goal.unreadable"), message("group.goal.example"));
  writeGroup(context, groupChat, (group) => updateClass(context, group, { weeklyGoal }));
}
