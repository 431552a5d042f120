import { z } from "zod";
import { BLANK, type Button, inRows, type Line, line, type Reply, strong } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import { BOARDS, type BoardName, TOPICS_FOR_RETENTION_BOARD } from "../../planning/board.js";
import { MOST_PROMOTED } from "../../planning/leagues.js";
import { MOST_POINTS_A_DAY } from "../../planning/points.js";
import type { Board, BoardRow } from "../../study/groups/board.js";
import type { Joined } from "../../study/groups/membership.js";
import { type ButtonKind, defineButton, type NumberButton, shared, whole } from "../buttons.js";
import { percentWords, personName } from "../common.js";
import { pageButtons, pageHeading } from "../paging.js";
import { partnerLines } from "./names.js";

export const BOARD_CHOICES: readonly [...typeof BOARDS, "today", "card"] = [...BOARDS, "today", "card"];

export type BoardChoice = (typeof BOARD_CHOICES)[number];

export const showBoard: ButtonKind<{ board: BoardChoice; page: number; courseId: number; league: number }> =
  defineButton(
    "board",
    { board: z.enum(BOARD_CHOICES), page: whole, courseId: whole, league: whole },
    { audience: "group" },
  );
export const joinFromBoard: NumberButton = defineButton("join", {}, { audience: "group" });

const MEDALS = ["🥇", "🥈", "🥉"];

export const boardTitle = (board: BoardChoice, t: Translator): string => t.text("board.title", { board });
const joinButton = (t: Translator): Button => shared(joinFromBoard.button(t.text("group.join.button"), {}));

export function emptyBoardView(t: Translator): Reply {
  return {
    lines: [t("board.empty"), t("board.empty.howToStart"), t("board.empty.whatItShows")],
    buttons: [[joinButton(t)]],
  };
}

export function boardButton(board: BoardChoice, course: Board["course"], t: Translator): Button {
  return shared(showBoard.button(boardTitle(board, t), { board, page: 0, courseId: course?.id ?? 0, league: 0 }));
}

export function withCourse(heading: Line, course: Board["course"]): Line {
  return course?.name ? line`${heading} · ${course.name}` : heading;
}

export function boardView(board: Board | undefined, t: Translator): Reply {
  if (!board || (board.page.count === 0 && board.name !== "retention" && !board.course)) return emptyBoardView(t);
  const { name, course, league, rows, nearCaller, page, partner } = board;
  const notes = [...notesUnder(board, t), ...partnerLines(partner, t)];
  const turnTo = (label: string, to: number): Button =>
    shared(showBoard.button(label, { board: name, page: to, courseId: course?.id ?? 0, league: league?.number ?? 0 }));
  const [last, next] = [rows.at(-1), nearCaller[0]];
  const hasGap = last && next && next.rank > last.rank + last.count;
  const title = withCourse(line`🏆 ${strong(boardTitle(name, t))}`, course);
  const others = BOARD_CHOICES.filter((other) => other !== name).map((other) => boardButton(other, course, t));
  return {
    lines: [
      pageHeading(league ? line`${title} · ${t("board.league", league)}` : title, page, t),
      ...(page.count > 0 ? rows.map((row) => rowLine(name, row, t)) : [t("board.nobodyYet")]),
      ...(hasGap ? [["⋯"]] : []),
      ...nearCaller.map((row) => rowLine(name, row, t)),
      ...(notes.length > 0 ? [BLANK, ...notes] : []),
    ],
    buttons: [...inRows(others, 3), [...pageButtons(page, turnTo, t), joinButton(t)]],
  };
}

export function joinedFromBoardView({ name, isNew }: Joined, board: Board | undefined, t: Translator): Reply {
  const { lines, buttons } = boardView(board, t);
  const news = t(isNew ? "board.joined" : "board.joinedAlready", { name: personName(name, t) });
  return { lines: [news, BLANK, ...lines], buttons, replaces: true };
}

export function placeWords({ rank, score }: Pick<BoardRow, "rank" | "score">, t: Translator): string {
  return (score > 0 && MEDALS[rank - 1]) || t.text("board.rank", { rank });
}

function rowLine(board: BoardName, row: BoardRow, t: Translator): Line {
  const { name, count, hasCaller } = row;
  const isTie = name === undefined;
  const who = isTie ? t.text("board.tie", { count }) : personName(name, t);
  const pointer = !hasCaller ? "" : isTie ? ` ◀ ${t.text("board.tie.you")}` : " ◀";
  return line`${placeWords(row, t)} ${strong(who)} · ${scoreWords(board, row, t)}${pointer}`;
}

function scoreWords(board: BoardName, { score, streak, count, studiedCount }: BoardRow, t: Translator): string {
  if (board === "streak") return t.text("board.days", { count: score });
  if (board === "retention") return percentWords(score / 100, t);
  const points = t.text("board.points", { count: score });
  if (count > 1 || score === 0) return points;
  const days = t.text("board.studied", { count: studiedCount });
  return streak > 1 ? `${points} · ${days} · 🔥 ${streak}` : `${points} · ${days}`;
}

function notesUnder({ name, caller, league }: Board, t: Translator): Line[] {
  if (name === "retention") {
    return [t("board.freshnessTerms", { count: TOPICS_FOR_RETENTION_BOARD }), t("common.freshness")];
  }
  if (!caller.isMember) return [t("board.howToJoin")];
  if (caller.score === 0) return [t("board.howToEarn", { points: MOST_POINTS_A_DAY })];
  return league && league.number > 1 ? [t("board.league.promotion", { count: MOST_PROMOTED })] : [];
}
