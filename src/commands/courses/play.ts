import type { Reply } from "../../chat/reply.js";
import { aside, say } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import type { Translator } from "../../language/translator.js";
import { nameKey } from "../../parsing/names.js";
import { readPlayLine } from "../../parsing/play-line.js";
import { splitAtArrows } from "../../parsing/questions.js";
import { readCount } from "../../parsing/times.js";
import type { Course } from "../../study/courses/reach.js";
import { coursesInReach, isLarge, runningCourse } from "../../study/courses/reach.js";
import { courseContent } from "../../study/courses/versions.js";
import { answerGame } from "../../study/games/answers.js";
import { book, cancelBooking, findBooking } from "../../study/games/bookings.js";
import type { Game } from "../../study/games/hosting.js";
import {
  findGameAt,
  findRunningRound,
  findVenue,
  keepChannel,
  skipWait,
  startGame,
  USUAL_ROUND,
} from "../../study/games/hosting.js";
import { findGameTopics } from "../../study/games/questions.js";
import { takeOwnResult } from "../../study/games/results.js";
import { followFromGame, pickInGame, showGameResult, skipGameWait, stopGame } from "../../views/games/buttons.js";
import { gameStartView } from "../../views/games/posts.js";
import { askDailyTimeView, bookedView, gameAnswerView, ownResultView } from "../../views/games/replies.js";
import { cannotPostView } from "../../views/groups/admin.js";
import type { Command, CommandCall, Handler } from "../define.js";
import { asRapid, defineCommand, onPress, withWork } from "../define.js";
import { groupTranslator } from "../groups/group-chat.js";
import type { CourseAction } from "./choose.js";
import { COURSE_OPTION, onCourse } from "./choose.js";
import { follow } from "./following.js";

type Given = Record<"text" | "questions" | "seconds", string>;

export const playing: CourseAction<Given> = {
  name: "play",
  role: "teacher",
  perform: async (call, course, given) => {
    const { context, request, t } = call;
    const { groupChat } = request;
    const names = new Set(
      courseContent(context, course).topics.flatMap(({ name, section }) => [name, section].map(nameKey)),
    );
    const line = readPlayLine(given.text, (name) => name !== "" && names.has(nameKey(name)));
    const kind = line.verb === "daily" ? "daily" : "round";
    const isAnywhere = line.isOff && line.verb !== "stop" && !groupChat && !line.channel;
    if (isAnywhere) return cancelledView(cancelBooking(context, course, undefined, kind), t);
    const venue = line.channel
      ? keepChannel(context, await call.checkChannel(request.caller, line.channel))
      : findVenue(context, course, groupChat);
    if (line.verb === "stop") return skip(call, findRunningRound(context, venue), "all");
    if (line.isOff) return cancelledView(cancelBooking(context, course, venue, kind), t);
    if (groupChat?.missingPermissions?.length) return cannotPostView(groupChat.missingPermissions, t);

    const plan = {
      topicIds: findGameTopics(context, course, line.topic),
      questionCount: given.questions ? readCount(given.questions) : (line.questionCount ?? USUAL_ROUND.questionCount),
      seconds: given.seconds ? readCount(given.seconds) : (line.seconds ?? USUAL_ROUND.seconds),
    };
    if (!line.verb) {
      const isHere = groupChat !== undefined && !line.channel;
      const game = startGame(context, course, venue, plan, isHere);
      call.wakeDelivery();
      return isHere ? gameStartView(game, course, groupTranslator(call)) : say(t("game.started"));
    }
    const { minuteOfDay, weekday = null } = line;
    if (kind === "round" && (minuteOfDay === undefined || weekday === null))
      throw new Refusal(message("game.weekly.when"), message("game.example.weekly"));
    return minuteOfDay === undefined
      ? askDailyTimeView(
          findBooking(context, course, venue, kind),
          present([line.channel, line.topic]).join(" ").trim(),
          t,
        )
      : bookedView(book(context, course, venue, kind, { weekday, minuteOfDay }, plan), t);
  },
};

const cancelledView = (wasBooked: boolean, t: Translator): Reply =>
  say(t(wasBooked ? "game.cancelled" : "game.notBooked"));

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
    onPress(showGameResult, (call, { gameId }) => {
      const { game, course } = pressedGame(call, gameId);
      return ownResultView(takeOwnResult(call.context, game), course, call.t);
    }),
  ]).map(asRapid),
  {
    ...onPress(followFromGame, (call, { gameId }) => ({
      ...follow(call, pressedGame(call, gameId).course),
      avoidsGroup: true,
    })),
    work: ({ context, request }, { gameId }) => {
      const game = findGameAt(context, request.groupChat, Number(gameId));
      const course = game && attempt(() => runningCourse(context, game.courseId));
      return course && !(course instanceof Refusal) && isLarge(course) ? "heavy" : "history";
    },
  },
];
