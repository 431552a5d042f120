import type { GroupChat } from "../../core/group-chat.js";
import { type BoardName, boardLines, LINES_PER_PAGE, type Period, periodOf } from "../../planning/board.js";
import type { Course } from "../../store/courses.js";
import type { StudentContext } from "../core/context.js";
import { servicesOf } from "../core/database.js";
import type { Services } from "../core/services.js";
import { type Group, type GroupName, groupAt, groupToday, partnerOf } from "./group.js";
import { drawLeagues } from "./leagues.js";
import { classMembers, memberNames, ownMembership, renameMember } from "./membership.js";
import { type Placing, placings } from "./placings.js";
import type { RollCall } from "./roll-call.js";

/** One member, or a long tie. */
export interface BoardRow extends Pick<Placing, "rank" | "score" | "streak" | "studiedCount"> {
  count: number;
  /** Absent for a tie. */
  name?: string;
  hasCaller: boolean;
}

export interface Board {
  name: BoardName;
  course?: Pick<Course, "id" | "name">;
  /** The top league is 1. It is absent where everyone is on one board. */
  league?: { number: number; count: number };
  rows: BoardRow[];
  /** The caller's row and those next to it, where they are on a later page. */
  nearCaller: BoardRow[];
  page: { index: number; count: number };
  caller: { isMember: boolean; score: number };
  partner?: GroupName;
}

export interface BoardQuery extends Pick<Board, "name" | "course"> {
  /** From 0. */
  page: number;
  /** Without one, it is the caller's own. */
  league?: number;
}

export const MOST_ROLL_CALLS: number = 20;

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
  const league = await findLeague(context, group, query);
  const { all, ...shown } = await readPage(
    services,
    rollCall,
    group,
    { ...query, league: league?.number },
    period,
    callerId,
  );
  const score = all.find(({ studentId }) => studentId === callerId)?.score ?? 0;
  const caller = { isMember: ownMembership(context, group) !== undefined, score };
  return { name: query.name, course: query.course, league, ...shown, caller, partner: partnerOf(services, group) };
}

/** Only the whole class's week is played in leagues. Someone who is not on the board is shown the top one. */
export async function findLeague(
  context: StudentContext,
  group: Group,
  { name, course, league }: Omit<BoardQuery, "page">,
): Promise<Board["league"]> {
  const count = name === "week" && !course ? await drawLeagues(servicesOf(context), group) : 0;
  return count > 0
    ? { number: Math.min(league || ownMembership(context, group)?.league || 1, count), count }
    : undefined;
}

/** Only those about to be named are asked after. When some have left, others move up and are asked in turn. */
async function readPage(
  services: Services,
  rollCall: RollCall,
  group: Group,
  { name, page, course, league }: BoardQuery,
  period: Period,
  callerId: number,
): Promise<Pick<Board, "rows" | "nearCaller" | "page"> & { all: Placing[] }> {
  const hasCaller = (tied: Placing[]): boolean => tied.some(({ studentId }) => studentId === callerId);
  for (let round = 1; ; round++) {
    const all = await placings(services, group, name, period, { courseId: course?.id, league });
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
      const row = { count: tied.length, hasCaller: hasCaller(tied), ...placing };
      if (tied.length > 1) return [row];
      return names.has(studentId) ? [{ name: names.get(studentId), ...row }] : [];
    };
    return { all, rows: shown.flatMap(rowOf), nearCaller: near.flatMap(rowOf), page: { index, count } };
  }
}
