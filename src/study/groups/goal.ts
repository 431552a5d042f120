import type { GroupChat } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { type Period, periodOf } from "../../planning/board.js";
import { memberCount } from "../../store/members.js";
import { finishedDayCount } from "../../store/standings.js";
import type { Services } from "../services.js";
import type { StudentContext } from "../student/context.js";
import { servicesOf } from "../student/database.js";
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

export function goalProgress({ db }: Services, group: Group, week: Period): GoalProgress | undefined {
  if (group.weeklyGoal === null) return undefined;
  const counted = { ...week, firstDay: Math.max(week.firstDay, group.firstCountedDay) };
  return { goal: group.weeklyGoal, finished: finishedDayCount(db, classIds(group), counted) };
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
