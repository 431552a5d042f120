import type { Reply } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import type { Course } from "../../study/courses/reach.js";
import { coursesInReach, coursesNamed } from "../../study/courses/reach.js";
import type { BoardQuery } from "../../study/groups/board.js";
import { type Board, boardAt } from "../../study/groups/board.js";
import { memberCard } from "../../study/groups/card.js";
import { joinGroup } from "../../study/groups/membership.js";
import { groupDayAt } from "../../study/groups/today.js";
import { adviceFor } from "../../study/today/advice.js";
import type { BoardChoice } from "../../views/groups/board.js";
import { BOARD_CHOICES, boardView, joinedFromBoardView, joinFromBoard, showBoard } from "../../views/groups/board.js";
import { memberCardView } from "../../views/groups/card.js";
import { groupDayView } from "../../views/groups/today.js";
import { reminderOffer, withOffers } from "../../views/offers.js";
import { COURSE_OPTION } from "../courses/choose.js";
import { wordAndCourse } from "../courses/following.js";
import { type CommandCall, defineCommand, type Feature, onPress } from "../define.js";
import { groupChatOf } from "./group-chat.js";

function boardHere(call: CommandCall, query: BoardQuery): Promise<Board | undefined> {
  const { context, rollCall, request } = call;
  return boardAt(context, rollCall, groupChatOf(call), query, request.callerName);
}

async function show(
  call: CommandCall,
  name: BoardChoice,
  course: Board["course"],
  page = 0,
  league = 0,
): Promise<Reply> {
  const { context, rollCall, request, t } = call;
  const groupChat = groupChatOf(call);
  if (name === "today") return groupDayView(await groupDayAt(context, rollCall, groupChat, course), t);
  if (name !== "card") return boardView(await boardHere(call, { name, course, page, league }), t);
  if (groupChat.isAnonymous) throw new Refusal(message("dispatch.anonymous"));
  return memberCardView(await memberCard(context, groupChat, request.callerName, course), t);
}

const coursesHere = (call: CommandCall): Course[] => coursesInReach(call.context, "reader", groupChatOf(call));

function courseNamed(call: CommandCall, text: string): Course {
  const courses = coursesNamed(coursesHere(call), text);
  const [course, another] = courses;
  if (course && !another) return course;
  throw new Refusal(
    course
      ? message("board.whichCourse", {
          text: excerpt(text),
          names: courses
            .slice(0, 10)
            .map(({ name }) => name)
            .join(", "),
        })
      : message("board.unknown", { text: excerpt(text), choices: BOARD_CHOICES.join(", ") }),
  );
}

export const leaderboard: Feature = {
  ...defineCommand({
    name: "leaderboard",
    description: message("board.description"),
    example: message("board.example"),
    work: "light",
    details: [
      message("board.details.points"),
      message("board.details.freeDays"),
      message("board.details.marks"),
      message("board.details.others"),
    ],
    audience: "group",
    isImpersonal: true,
    options: {
      board: { description: message("board.option.board"), choices: BOARD_CHOICES },
      course: { ...COURSE_OPTION, description: message("board.option.course") },
    },
    fromText: (text) => {
      const [board, course] = wordAndCourse(BOARD_CHOICES, text);
      return { board, course };
    },
    run: (call, { board, course }) =>
      show(call, (board || "week") as BoardChoice, course ? courseNamed(call, course) : undefined),
  }),
  actions: [
    onPress(showBoard, async (call, { board, page, courseId, league }) => {
      const course = courseId ? coursesHere(call).find(({ id }) => id === courseId) : undefined;
      return { ...(await show(call, board, course, page, league)), replaces: board !== "card" };
    }),
    onPress(joinFromBoard, async (call) => {
      const { context, request, t } = call;
      const joined = joinGroup(context, groupChatOf(call), request.callerName);
      const reply = joinedFromBoardView(joined, await boardHere(call, { name: "week", page: 0 }), t);
      return withOffers(reply, joined.isNew && reminderOffer(adviceFor(context), t));
    }),
  ],
};
