import { z } from "zod";
import type { Page } from "../../chat/paging.js";
import { BLANK, type Button, command, type Line, line, type Reply, strong } from "../../chat/reply.js";
import { plural } from "../../core/text.js";
import { BOARDS, type BoardName, type Period, periodOf, TOPICS_FOR_RETENTION_BOARD } from "../../planning/board.js";
import { MOST_POINTS_A_DAY } from "../../planning/points.js";
import type { Day } from "../../scheduling/day.js";
import { type Placing, placings } from "../../study/groups/board.js";
import { type Group, groupToday, partnerOf } from "../../study/groups/group.js";
import { classMembers } from "../../study/groups/membership.js";
import type { Services } from "../../study/services.js";
import { type Action, defineAction, shared, shortcut, whole } from "../define.js";
import { dateWords, FRESHNESS, pageButtons, pageWords } from "../words.js";
import type { RollCall } from "./roll-call.js";

export const showBoard: Action<{ board: BoardName; page: number }> = defineAction(
  "board",
  { board: z.enum(BOARDS), page: whole },
  { audience: "group" },
);
export const joinFromBoard: Action<Record<string, never>> = defineAction("join", {}, { audience: "group" });

const TITLES: Record<BoardName, string> = {
  week: "This week",
  month: "This month",
  all: "All time",
  streak: "Streaks",
  retention: "Freshness",
};
const PLACES_PER_PAGE = 15;
const MOST_ROLL_CALLS = 20;
const MEDALS = ["🥇", "🥈", "🥉"];
const JOIN = shared(joinFromBoard.button("Join", {}));
const HOW_TO_EARN = `Finishing your day's list earns ${MOST_POINTS_A_DAY} points, whatever your marks. With nothing due, any review does.`;

export const EMPTY_BOARD: Reply = {
  lines: [
    [strong("Nobody is on this board yet.")],
    line`Press Join, then log a mark: ${command("/log acids 17/20")}`,
    ["The board shows your name, points and streak, and never your marks."],
  ],
  buttons: [[JOIN]],
};

interface Reading {
  services: Services;
  rollCall: RollCall;
  group: Group;
}

interface Board extends Page {
  all: Placing[];
  /** The caller's line, when it is on another page. */
  own: Line[];
}

/** Only those about to be shown are asked after. When some have left, others move up and are asked in turn. */
async function readBoard(
  { services, rollCall, group }: Reading,
  board: BoardName,
  period: Period,
  wanted: number,
  callerId = 0,
): Promise<Board> {
  for (let round = 1; ; round++) {
    const all = await placings(services, group, board, period);
    const count = Math.ceil(all.length / PLACES_PER_PAGE);
    const index = Math.max(Math.min(wanted, count - 1), 0);
    const shown = all.slice(index * PLACES_PER_PAGE, (index + 1) * PLACES_PER_PAGE);
    const own = all.filter((placing) => placing.studentId === callerId && !shown.includes(placing));
    const ids = [...shown, ...own].map(({ studentId }) => studentId);
    if ((await rollCall(classMembers(services, group, ids))) && round < MOST_ROLL_CALLS) continue;

    const members = classMembers(services, group, ids).sort(
      (a, b) => Number(a.groupId === group.id) - Number(b.groupId === group.id),
    );
    const names = new Map(members.map(({ studentId, name }) => [studentId, name]));
    const linesOf = (some: Placing[]): Line[] =>
      some.flatMap((placing) => {
        const name = names.get(placing.studentId);
        return name === undefined ? [] : [placingLine(board, placing, name, placing.studentId === callerId)];
      });
    return { all, index, count, lines: linesOf(shown), own: linesOf(own) };
  }
}

function placingLine(board: BoardName, { rank, score, streak }: Placing, name: string, isCaller: boolean): Line {
  const place = (score > 0 && MEDALS[rank - 1]) || `${rank}.`;
  const points = `${plural(score, "point")}${streak > 1 ? ` · 🔥 ${streak}` : ""}`;
  const figure = board === "streak" ? plural(score, "day") : board === "retention" ? `${score}%` : points;
  return line`${place} ${strong(name)} · ${figure}${isCaller ? " ◀" : ""}`;
}

export function linkedLines(services: Services, group: Group): Line[] {
  const partner = partnerOf(services, group);
  return partner
    ? [line`This board is shared with ${strong(partner.title)}, whose members see the names on it too.`]
    : [];
}

function notesUnder(board: BoardName, { all }: Board, callerId: number, isMember: boolean): Line[] {
  if (board === "retention") {
    const terms = `Average freshness a week from now, for members with ${TOPICS_FOR_RETENTION_BOARD} started topics who chose`;
    return [line`${terms} ${command("/group share")}`, FRESHNESS];
  }
  if (!isMember) return [["Not on the board? Press Join. It never shows your marks."]];
  return all.find(({ studentId }) => studentId === callerId)?.score ? [] : [[HOW_TO_EARN]];
}

export async function boardView(reading: Reading, board: BoardName, wanted: number, callerId: number): Promise<Reply> {
  const { services, group } = reading;
  const page = await readBoard(reading, board, periodOf(board, groupToday(services, group)), wanted, callerId);
  if (page.all.length === 0 && board !== "retention") return EMPTY_BOARD;
  const isMember = classMembers(services, group, [callerId]).length > 0;
  const notes = [...notesUnder(board, page, callerId, isMember), ...linkedLines(services, group)];
  const turnTo = (label: string, to: number, name = board): Button =>
    shared(showBoard.button(label, { board: name, page: to }));
  return {
    lines: [
      line`🏆 ${strong(TITLES[board])}${pageWords(page)}`,
      ...(page.all.length > 0 ? page.lines : [["Nobody yet."]]),
      ...(page.own.length > 0 ? [["⋯"], ...page.own] : []),
      ...(notes.length > 0 ? [BLANK, ...notes] : []),
    ],
    buttons: [
      BOARDS.filter((name) => name !== board).map((name) => turnTo(TITLES[name], 0, name)),
      [...pageButtons(page, turnTo), JOIN],
    ],
  };
}

/** Undefined for a week in which nobody earned anything. */
export async function weeklyView(reading: Reading, monday: Day): Promise<Reply | undefined> {
  const sunday = monday + 6;
  const { all, lines } = await readBoard(reading, "week", { firstDay: monday, lastDay: sunday }, 0);
  const earners = all.filter(({ score }) => score > 0).length;
  if (earners === 0) return undefined;
  return {
    lines: [
      line`🏆 ${strong("Last week")}, ${dateWords(monday, sunday)} to ${dateWords(sunday, sunday)}`,
      // Nobody is named for having done nothing.
      ...lines.slice(0, earners),
      ...(earners > lines.length ? [[`…and ${earners - lines.length} more who turned up.`]] : []),
      BLANK,
      ["A new week has begun, with everyone on zero."],
      ...linkedLines(reading.services, reading.group),
    ],
    buttons: [[shared(shortcut("This week", "leaderboard")), shared(shortcut("Join", "group join"))]],
  };
}
