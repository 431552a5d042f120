import type { Reply } from "../../chat/reply.js";
import { aside, replacing, say } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { nameKey } from "../../parsing/names.js";
import { readPlayLine } from "../../parsing/play-line.js";
import { splitAtArrows } from "../../parsing/questions.js";
import { readCount } from "../../parsing/times.js";
import { EVERY_DAY } from "../../scheduling/day.js";
import type { Course } from "../../study/courses/reach.js";
import { coursesInReach, isLarge, runningCourse } from "../../study/courses/reach.js";
import { courseContent } from "../../study/courses/versions.js";
import { answerGame } from "../../study/games/answers.js";
import { book, cancelBooking, listBookings } from "../../study/games/bookings.js";
import type { Game, Venue } from "../../study/games/hosting.js";
import {
  findGameAt,
  findRoundToStop,
  findVenue,
  keepChannel,
  listGameTopics,
  skipWait,
  startGame,
  USUAL_ROUND,
} from "../../study/games/hosting.js";
import { findGameTopics } from "../../study/games/questions.js";
import { takeOwnResult } from "../../study/games/results.js";
import {
  followFromGame,
  pickInGame,
  showGameResult,
  skipGameWait,
  stopGame,
  unbook,
} from "../../views/games/buttons.js";
import { gameStartView } from "../../views/games/posts.js";
import {
  askDailyTimeView,
  bookedView,
  cancelledView,
  gameAnswerView,
  ownResultView,
  whichBookingView,
} from "../../views/games/replies.js";
import { cannotPostView } from "../../views/groups/admin.js";
import type { Command, CommandCall, Handler } from "../define.js";
import { asRapid, defineCommand, onPress, withWork } from "../define.js";
import { groupTranslator } from "../groups/group-chat.js";
import type { CourseAction } from "./choose.js";
import { COURSE_OPTION, onCourse, pressedCourse } from "./choose.js";
import { follow } from "./following.js";

type Given = Record<"text" | "questions" | "seconds", string>;

export const playing: CourseAction<Given> = {
  name: "play",
  role: "teacher",
  perform: async (call, course, given) => {
    const { context, request, t } = call;
    const { groupChat } = request;
    const content = courseContent(context, course);
    const names = new Set(content.topics.flatMap(({ name, section }) => [name, section].map(nameKey)));
    const line = readPlayLine(given.text, (name) => name !== "" && names.has(nameKey(name)));
    const kind = line.repeat === "daily" ? "daily" : "round";
    const channel = line.channel
      ? keepChannel(context, await call.checkChannel(request.caller, line.channel))
      : undefined;
    if (line.isStop)
      return stop(call, course, channel ?? (groupChat && findVenue(context, course, groupChat)), line.repeat && kind);
    const venue = channel ?? findVenue(context, course, groupChat);
    if (groupChat?.missingPermissions?.length) return cannotPostView(groupChat.missingPermissions, t);

    const plan = {
      topicIds: findGameTopics(context, course, line.topic),
      questionCount: given.questions ? readCount(given.questions) : (line.questionCount ?? USUAL_ROUND.questionCount),
      seconds: given.seconds ? readCount(given.seconds) : (line.seconds ?? USUAL_ROUND.seconds),
    };
    if (!line.repeat) {
      const isHere = groupChat !== undefined && !line.channel;
      const game = startGame(context, course, venue, plan, isHere);
      call.wakeDelivery();
      return isHere
        ? gameStartView(game, course, listGameTopics(content, game), groupTranslator(call))
        : say(t("game.started"));
    }
    const { minuteOfDay, weekdays = EVERY_DAY } = line;
    if (kind === "round" && (minuteOfDay === undefined || !line.weekdays))
      throw new Refusal(message("game.weekly.when"), message("game.example.weekly"));
    return minuteOfDay === undefined
      ? askDailyTimeView(
          listBookings(context, course, venue).find((booked) => booked.kind === kind),
          present([line.channel, line.topic]).join(" ").trim(),
          t,
        )
      : bookedView(book(context, course, venue, kind, { weekdays, minuteOfDay }, plan), t);
  },
};

export const play: Command = defineCommand({
  name: "play",
  description: message("game.description"),
  example: message("game.example"),
  details: [message("game.details")],
  audience: "caller",
  options: {
    topic: { description: message("game.option.topic") },
    questions: { description: message("game.option.questions") },
    seconds: { description: message("game.option.seconds") },
    repeat: { description: message("game.option.repeat") },
    course: COURSE_OPTION,
  },
  fromText: (text) => {
    const [topic, course] = splitAtArrows(text);
    return { topic, course };
  },
  run: (call, { topic, questions, seconds, repeat, course }) => {
    const isCourse = coursesInReach(call.context, "teacher", call.request.groupChat).some(
      ({ name }) => nameKey(name) === nameKey(topic),
    );
    return onCourse(call, playing, course || (isCourse ? topic : ""), () => ({
      text: `${repeat} ${topic}`,
      questions,
      seconds,
    }));
  },
});

/** With no kind it ends the round that is on, or else offers what is booked. With no venue it looks everywhere. */
function stop(call: CommandCall, course: Course, venue: Venue | undefined, kind: Game["kind"] | undefined): Reply {
  const { context, t } = call;
  const booked = listBookings(context, course, venue).filter((one) => one.kind === (kind ?? one.kind));
  const round = kind ? undefined : findRoundToStop(context, course, venue);
  if (round || (!kind && booked.length === 0)) return skip(call, round, "all");
  return kind && booked.length <= 1
    ? cancelledView(cancelBooking(context, booked[0]?.id ?? 0), t)
    : whichBookingView(booked, t);
}

function skip({ context, t, wakeDelivery }: CommandCall, game: Game | undefined, wait: number | "all"): Reply {
  if (!game || !skipWait(context, game, wait)) return aside(t(wait === "all" ? "game.noneRunning" : "game.movedOn"));
  wakeDelivery();
  return aside(t(wait === "all" ? "game.stopping" : "game.moving"));
}

function pressedGame({ context, request }: CommandCall, gameId: number): { game: Game; course: Course } {
  const game = findGameAt(context, request.groupChat, gameId);
  if (!game) throw new Refusal(message("common.outdated"));
  return { game, course: runningCourse(context, game.courseId) };
}

export const gameActions: readonly Handler[] = [
  ...withWork("light", [
    onPress(pickInGame, ({ context, request, t }, pick) =>
      gameAnswerView(answerGame(context, request.groupChat, pick), t),
    ),
    onPress(skipGameWait, (call, { gameId, wait }) =>
      skip(call, findGameAt(call.context, call.request.groupChat, gameId), wait),
    ),
    onPress(stopGame, (call, { gameId }) =>
      skip(call, findGameAt(call.context, call.request.groupChat, gameId), "all"),
    ),
    onPress(unbook, ({ context, t }, { bookingId }) => replacing(cancelledView(cancelBooking(context, bookingId), t))),
    onPress(showGameResult, (call, { gameId }) => {
      const { game, course } = pressedGame(call, gameId);
      return ownResultView(takeOwnResult(call.context, game), course, call.t);
    }),
  ]).map(asRapid),
  {
    ...onPress(followFromGame, (call, { gameId }) => {
      const { course } = pressedGame(call, gameId);
      // A course that has left a group can no longer be followed there. A channel never held it.
      const followed = call.request.groupChat?.isBroadcast ? course : pressedCourse(call, "reader", course.id);
      return { ...follow(call, followed), avoidsGroup: true };
    }),
    work: ({ context, request }, { gameId }) => {
      const game = findGameAt(context, request.groupChat, Number(gameId));
      const course = game && attempt(() => runningCourse(context, game.courseId));
      return course && !(course instanceof Refusal) && isLarge(course) ? "heavy" : "history";
    },
  },
];
