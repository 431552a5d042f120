import type { GroupChat } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { mondayOf, periodOf } from "../../planning/board.js";
import type { Day } from "../../scheduling/day.js";
import { studyDaysOf } from "../../store/study-days.js";
import type { StudentContext } from "../core/context.js";
import { servicesOf } from "../core/database.js";
import { pointsOf } from "../today/points.js";
import type { Board } from "./board.js";
import { findLeague } from "./board.js";
import { displayName, groupAt, groupToday } from "./group.js";
import { ownMembership } from "./membership.js";
import { placings } from "./placings.js";

/** What a member may show their group of themself. */
export interface MemberCard {
  name: string;
  streak: number;
  /** On this week's board. Absent until they have points there. */
  place?: { rank: number; among: number };
  /** A Monday. */
  firstDay: Day;
  today: Day;
  /** Those since `firstDay` that had a review. */
  studyDays: Day[];
}

const WEEKS_SHOWN = 4;

export async function memberCard(
  context: StudentContext,
  groupChat: GroupChat,
  callerName: string,
  course: Board["course"],
): Promise<MemberCard> {
  const [services, group] = [servicesOf(context), groupAt(context, groupChat)];
  if (!group || !ownMembership(context, group)) throw new Refusal(message("group.share.joinFirst"));
  const { student, today } = context;
  const among = { courseId: course?.id, league: (await findLeague(context, group, { name: "week", course }))?.number };
  const all = await placings(services, group, "week", periodOf("week", groupToday(services, group)), among);
  const own = all.find(({ studentId, score }) => studentId === student.id && score > 0);
  const firstDay = mondayOf(today) - 7 * (WEEKS_SHOWN - 1);
  return {
    name: displayName(callerName),
    streak: pointsOf(context).streak,
    place: own && { rank: own.rank, among: all.length },
    firstDay,
    today,
    studyDays: studyDaysOf(services.db, student.id, firstDay).map(({ day }) => day),
  };
}
