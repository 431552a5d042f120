import { BLANK, line, type Reply, strong } from "../../chat/reply.js";
import { BOARDS, type BoardName } from "../../planning/board.js";
import { displayName, groupAt } from "../../study/groups/group.js";
import { joinGroup, ownMembership, renameMember } from "../../study/groups/membership.js";
import { type Context, defineCommand, type Feature } from "../define.js";
import { reminderOffer, withOffers } from "../offers.js";
import { boardView, EMPTY_BOARD, joinFromBoard, showBoard } from "./board-view.js";
import { roomOf } from "./room.js";

async function boardHere(context: Context, board: BoardName, page: number): Promise<Reply> {
  const { visit, rollCall } = context;
  const { study, student } = visit;
  const room = roomOf(context);
  const group = groupAt(study, room);
  if (!group) return EMPTY_BOARD;
  const member = ownMembership(visit, group);
  if (member?.groupId === group.id) renameMember(study, member, context.request.callerName);
  return boardView({ study, rollCall, group }, board, page, student.id);
}

export const leaderboard: Feature = {
  ...defineCommand({
    name: "leaderboard",
    description: "See who in your group keeps turning up",
    example: "/leaderboard",
    details: [
      "A day earns 10 points for any review and 10 for each of its first three topics. Finishing your list makes it 40.",
      "Marks make no difference, and are never shown.",
      "Add month, all, streak or retention for another board.",
    ],
    audience: "group",
    isImpersonal: true,
    options: { board: { description: "Which board (default: week)", choices: BOARDS } },
    run: (context, { board }) => boardHere(context, (board || "week") as BoardName, 0),
  }),
  actions: [
    showBoard.handle(async (context, { board, page }) => ({
      ...(await boardHere(context, board, page)),
      replaces: true,
    })),
    joinFromBoard.handle(async (context) => {
      const room = roomOf(context);
      const { isNew } = joinGroup(context.visit, room, context.request.callerName);
      const { lines, buttons } = await boardHere(context, "week", 0);
      const news = line`${strong(displayName(context.request.callerName))} ${isNew ? "has joined" : "is on the board already"}.`;
      return withOffers(
        { lines: [news, BLANK, ...lines], buttons, replaces: true },
        isNew && reminderOffer(context.visit),
      );
    }),
  ],
};
