import type { GroupChat } from "../../core/group-chat.js";
import { type BoardName, type Period, periodOf } from "../../planning/board.js";
import type { Day } from "../../scheduling/day.js";
import type { Services } from "../services.js";
import type { StudentContext } from "../student/context.js";
import { servicesOf } from "../student/database.js";
import { type Group, type GroupName, groupAt, groupToday, partnerOf } from "./group.js";
import { classMembers, ownMembership, renameMember } from "./membership.js";
import { type Placing, placings } from "./placings.js";
import type { RollCall } from "./roll-call.js";

export interface BoardRow extends Placing {
  name: string;
  isCaller: boolean;
}

export interface Board {
  name: BoardName;
  rows: BoardRow[];
  /** The caller's row, when it is on another page. */
  ownRow?: BoardRow;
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
  partner?: GroupName;
}

interface PageQuery {
  name: BoardName;
  period: Period;
  /** From 0. */
  page: number;
  callerId?: number;
}

const PLACES_PER_PAGE = 15;
const MOST_ROLL_CALLS = 20;

/** Undefined for a group of which nothing is stored yet. It also notes what the caller now goes by. */
export async function boardAt(
  context: StudentContext,
  rollCall: RollCall,
  groupChat: GroupChat,
  { name, page, callerName }: { name: BoardName; page: number; callerName: string },
): Promise<Board | undefined> {
  const services = servicesOf(context);
  const group = groupAt(context, groupChat);
  if (!group) return undefined;
  const member = ownMembership(context, group);
  if (member?.groupId === group.id) renameMember(services, member, callerName);

  const callerId = context.student.id;
  const period = periodOf(name, groupToday(services, group));
  const { all, ...shown } = await readPage(services, rollCall, group, { name, period, page, callerId });
  const score = all.find(({ studentId }) => studentId === callerId)?.score ?? 0;
  const isMember = classMembers(services, group, [callerId]).length > 0;
  return { name, ...shown, caller: { isMember, score }, partner: partnerOf(services, group) };
}

/** Undefined for a week in which nobody earned anything. */
export async function weeklyResults(
  services: Services,
  rollCall: RollCall,
  group: Group,
  monday: Day,
): Promise<WeeklyResults | undefined> {
  const week = { firstDay: monday, lastDay: monday + 6 };
  const first = await readPage(services, rollCall, group, { name: "week", period: week, page: 0 });
  const hasEarned = ({ score }: Placing): boolean => score > 0;
  const earners = first.all.filter(hasEarned).length;
  if (earners === 0) return undefined;
  const rows = first.rows.filter(hasEarned);
  return { week, rows, moreEarners: earners - rows.length, partner: partnerOf(services, group) };
}

/** Only those about to be shown are asked after. When some have left, others move up and are asked in turn. */
async function readPage(
  services: Services,
  rollCall: RollCall,
  group: Group,
  { name, period, page, callerId }: PageQuery,
): Promise<Pick<Board, "rows" | "ownRow" | "page"> & { all: Placing[] }> {
  for (let round = 1; ; round++) {
    const all = await placings(services, group, name, period);
    const count = Math.ceil(all.length / PLACES_PER_PAGE);
    const index = Math.max(Math.min(page, count - 1), 0);
    const shown = all.slice(index * PLACES_PER_PAGE, (index + 1) * PLACES_PER_PAGE);
    const own = all.filter((placing) => placing.studentId === callerId && !shown.includes(placing));
    const ids = [...shown, ...own].map(({ studentId }) => studentId);
    if ((await rollCall(classMembers(services, group, ids))) && round < MOST_ROLL_CALLS) continue;

    const names = namesOf(services, group, ids);
    const rowOf = (placing: Placing): BoardRow[] => {
      const known = names.get(placing.studentId);
      return known === undefined ? [] : [{ ...placing, name: known, isCaller: placing.studentId === callerId }];
    };
    return { all, rows: shown.flatMap(rowOf), ownRow: own.flatMap(rowOf)[0], page: { index, count } };
  }
}

/** Someone who is in both groups of a class goes by the name that they have in this one. */
function namesOf(services: Services, group: Group, studentIds: number[]): Map<number, string> {
  const members = classMembers(services, group, studentIds).sort(
    (a, b) => Number(a.groupId === group.id) - Number(b.groupId === group.id),
  );
  return new Map(members.map(({ studentId, name }) => [studentId, name]));
}
