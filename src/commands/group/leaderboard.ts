import { message } from "../../core/message.js";
import type { BoardName } from "../../planning/board.js";
import { BOARDS } from "../../planning/board.js";
import { type Board, boardAt } from "../../study/groups/board.js";
import { joinGroup } from "../../study/groups/membership.js";
import { adviceFor } from "../../study/today/advice.js";
import { boardView, joinedFromBoardView, joinFromBoard, showBoard } from "../../views/groups/board.js";
import { reminderOffer, withOffers } from "../../views/offers.js";
import { type CommandCall, defineCommand, type Feature, onPress } from "../define.js";
import { groupChatOf } from "./group-chat.js";

function boardHere(call: CommandCall, name: BoardName, page = 0): Promise<Board | undefined> {
  const { context, rollCall, request } = call;
  return boardAt(context, rollCall, groupChatOf(call), { name, page, callerName: request.callerName });
}

export const leaderboard: Feature = {
  ...defineCommand({
    name: "leaderboard",
    description: message("board.description"),
    example: message("board.example"),
    details: [message("board.details.points"), message("board.details.marks"), message("board.details.others")],
    audience: "group",
    isImpersonal: true,
    options: { board: { description: message("board.option.board"), choices: BOARDS } },
    run: async (call, { board }) => boardView(await boardHere(call, (board || "week") as BoardName), call.t),
  }),
  actions: [
    onPress(showBoard, async (call, { board, page }) => ({
      ...boardView(await boardHere(call, board, page), call.t),
      replaces: true,
    })),
    onPress(joinFromBoard, async (call) => {
      const { context, request, t } = call;
      const joined = joinGroup(context, groupChatOf(call), request.callerName);
      const reply = joinedFromBoardView(joined, await boardHere(call, "week"), t);
      return withOffers(reply, joined.isNew && reminderOffer(adviceFor(context), t));
    }),
  ],
};
