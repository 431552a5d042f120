import type { GroupChat } from "../../core/group-chat.js";
import { type BoardName, boardLines, LINES_PER_PAGE, type Period, periodOf } from "../../planning/board.js";
import { MOST_POINTS_A_DAY } from "../../planning/points.js";
import type { Day } from "../../scheduling/day.js";
import type { Course } from "../../store/courses.js";
import type { StudentContext } from "../core/context.js";
import { servicesOf } from "../core/database.js";
import type { Services } from "../core/services.js";
import { type GoalProgress, goalProgress } from "./goal.js";
import { type Group, type GroupName, groupAt, groupToday, partnerOf } from "./group.js";
import { classMembers, memberNames, ownMembership, renameMember } from "./membership.js";
import { type Placing, placings } from "./placings.js";
import type { RollCall } from "./roll-call.js";

/** One member, or a long tie. */
export interface BoardRow extends Omit<Placing, "studentId"> {
  count: number;
  /** Absent for a tie. */
  name?: string;
  hasCaller: boolean;
  /** Every day of the week so far has earned in full. */
  isPerfect: boolean;
}

export interface Board {
  name: BoardName;
  course?: Pick<Course, "id" | "name">;
  rows: BoardRow[];
  /** The caller's row and those next to it, where they are on a later page. */
  nearCaller: BoardRow[];
  page: { index: number; count: number };
  caller: { isMember: boolean; score: number };
  partner?: GroupName;
}

export interface WeeklyResults {
  week: Period;
  /** Nobody is named for having done nothing. */
  rows: BoardRow[];
  /** How many more earned points than there are rows for. */
  moreEarners: number;
  goal?: GoalProgress;
  partner?: GroupName;
}

export interface BoardQuery extends Pick<Board, "name" | "course"> {
  /** From 0. */
  page: number;
}

const MOST_ROLL_CALLS = 20;

/** Undefined for a group of which nothing is stored yet. It also notes what the caller now goes by. */
export async function boardAt(
  context: StudentContext,
  rollCall: RollCall,
  groupChat: GroupChat,
  query: BoardQuery,
  callerName: string,
): Promise<Board | undefined> {
  const services = servicesOf(context);
  const group = groupAt(context, groupChat);
  if (!group) return undefined;
  const member = ownMembership(context, group);
  if (member?.groupId === group.id) renameMember(services, member, callerName);

  const callerId = context.student.id;
  const period = periodOf(query.name, groupToday(services, group));
  const { all, ...shown } = await readPage(services, rollCall, group, query, period, callerId);
  const score = all.find(({ studentId }) => studentId === callerId)?.score ?? 0;
  const caller = { isMember: ownMembership(context, group) !== undefined, score };
  return { name: query.name, course: query.course, ...shown, caller, partner: partnerOf(services, group) };
}

/** Undefined for a week in which nobody earned anything. */
export async function weeklyResults(
  services: Services,
  rollCall: RollCall,
  group: Group,
  monday: Day,
): Promise<WeeklyResults | undefined> {
  const week = { firstDay: monday, lastDay: monday + 6 };
  const first = await readPage(services, rollCall, group, { name: "week", page: 0 }, week);
  const earners = first.all.filter(({ score }) => score > 0).length;
  if (earners === 0) return undefined;
  const rows = first.rows.filter(({ score }) => score > 0);
  const moreEarners = rows.reduce((left, { count }) => left - count, earners);
  return { week, rows, moreEarners, goal: goalProgress(services, group, week), partner: partnerOf(services, group) };
}

/** Only those about to be named are asked after. When some have left, others move up and are asked in turn. */
async function readPage(
  services: Services,
  rollCall: RollCall,
  group: Group,
  { name, page, course }: BoardQuery,
  period: Period,
  callerId?: number,
): Promise<Pick<Board, "rows" | "nearCaller" | "page"> & { all: Placing[] }> {
  const hasCaller = (tied: Placing[]): boolean => tied.some(({ studentId }) => studentId === callerId);
  const perfectScore = name === "week" ? MOST_POINTS_A_DAY * (period.lastDay - period.firstDay + 1) : undefined;
  for (let round = 1; ; round++) {
    const all = await placings(services, group, name, period, course?.id);
    const lines = boardLines(all);
    const count = Math.ceil(lines.length / LINES_PER_PAGE);
    const index = Math.max(Math.min(page, count - 1), 0);
    const end = (index + 1) * LINES_PER_PAGE;
    const shown = lines.slice(end - LINES_PER_PAGE, end);
    const own = lines.findIndex(hasCaller);
    const near = own < end - 1 ? [] : lines.slice(Math.max(own - 1, end), own + 2);
    const ids = [...shown, ...near].flatMap((tied) =>
      tied.length === 1 ? tied.map(({ studentId }) => studentId) : [],
    );
    if ((await rollCall(classMembers(services, group, ids))) && round < MOST_ROLL_CALLS) continue;

    const names = memberNames(services, group, ids);
    const rowOf = (tied: Placing[]): BoardRow[] => {
      const { studentId, ...placing } = tied[0] as Placing;
      const row = {
        count: tied.length,
        hasCaller: hasCaller(tied),
        isPerfect: placing.score === perfectScore,
        ...placing,
      };
      if (tied.length > 1) return [row];
      return names.has(studentId) ? [{ name: names.get(studentId), ...row }] : [];
    };
    return { all, rows: shown.flatMap(rowOf), nearCaller: near.flatMap(rowOf), page: { index, count } };
  }
}
