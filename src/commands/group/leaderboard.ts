import { BLANK, line, type Reply, strong } from "../../chat/reply.js";
import { BOARDS, type BoardName } from "../../planning/board.js";
import { displayName, groupAt } from "../../study/groups/group.js";
import { joinGroup, ownMembership, renameMember } from "../../study/groups/membership.js";
import { servicesOf } from "../../study/student/database.js";
import { type CommandCall, defineCommand, type Feature } from "../define.js";
import { reminderOffer, withOffers } from "../offers.js";
import { boardView, EMPTY_BOARD, joinFromBoard, showBoard } from "./board-view.js";
import { groupChatOf } from "./group-chat.js";

async function boardHere(call: CommandCall, board: BoardName, page: number): Promise<Reply> {
  const { context, rollCall } = call;
  const services = servicesOf(context);
  const { student } = context;
  const groupChat = groupChatOf(call);
  const group = groupAt(services, groupChat);
  if (!group) return EMPTY_BOARD;
  const member = ownMembership(context, group);
  if (member?.groupId === group.id) renameMember(services, member, call.request.callerName);
  return boardView({ services, rollCall, group }, board, page, student.id);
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
    run: (call, { board }) => boardHere(call, (board || "week") as BoardName, 0),
  }),
  actions: [
    showBoard.handle(async (call, { board, page }) => ({
      ...(await boardHere(call, board, page)),
      replaces: true,
    })),
    joinFromBoard.handle(async (call) => {
      const groupChat = groupChatOf(call);
      const { isNew } = joinGroup(call.context, groupChat, call.request.callerName);
      const { lines, buttons } = await boardHere(call, "week", 0);
      const news = line`${strong(displayName(call.request.callerName))} ${isNew ? "has joined" : "is on the board already"}.`;
      return withOffers(
        { lines: [news, BLANK, ...lines], buttons, replaces: true },
        isNew && reminderOffer(call.context),
      );
    }),
  ],
};
