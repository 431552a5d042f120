import { setImmediate as yieldToCommands } from "node:timers/promises";
import { addressedTo } from "../chat/button.js";
import type { Reply } from "../chat/reply.js";
import { say } from "../chat/reply.js";
import type { Sender, SendOutcome } from "../chat/sender.js";
import type { Log } from "../core/log.js";
import { translatorFor } from "../language/languages.js";
import { MINUTE_MS } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import type { Course } from "../store/courses.js";
import { contentOf, findCourse } from "../store/courses.js";
import type { Game } from "../store/games.js";
import { findDueBookings, findRunningGames, gameRows } from "../store/games.js";
import type { Group } from "../store/groups.js";
import { groupWithId } from "../store/groups.js";
import { accountsOf } from "../store/students.js";
import { untilChangeEnds } from "../study/account/recovery.js";
import { contextFor } from "../study/core/context.js";
import type { Services } from "../study/core/services.js";
import { whenWritable } from "../study/core/services.js";
import { settleStudent } from "../study/core/transact.js";
import { catchUp, weighCatchUp } from "../study/courses/catch-up.js";
import { findFormerDaily, startBooked } from "../study/games/bookings.js";
import { listGameTopics } from "../study/games/hosting.js";
import { closeGame, recordPlayer } from "../study/games/results.js";
import { finishStage, isOverdue, prepareStage } from "../study/games/stages.js";
import { memberNames } from "../study/groups/membership.js";
import { gameEndView, gameQuestionView, gameRevealView, gameStartView } from "../views/games/posts.js";
import { nonceFor } from "./composed-message.js";
import type { Attempts } from "./outbox.js";
import { afterAttempt } from "./outbox.js";

/** Games go by their own timers, and not through the outbox, where an evening's reminders would hold a question up. */
export interface GameRunner {
  /** Moves on every game whose time has come, and resolves once they all wait again. It never rejects. */
  pass: () => Promise<void>;
  idle: () => Promise<unknown>;
}

interface Dependencies {
  services: Services;
  sender: Sender;
  log: Log;
  isStopped: () => boolean;
  passAgainAt: (at: Instant) => void;
}

const NO_ATTEMPTS: Attempts = { state: "waiting", nextAttemptAt: 0, failedCount: 0, unknownCount: 0 };

export function createGameRunner({ services, sender, log, isStopped, passAgainAt }: Dependencies): GameRunner {
  const { db, clock } = services;
  const { platform } = sender;
  const underWay = new Map<number, Promise<unknown>>();
  const retries = new Map<number, Attempts>();

  async function recordPlayers(id: number): Promise<void> {
    for (const studentId of await whenWritable(services, () => closeGame(services, id))) {
      const [account] = accountsOf(db, studentId);
      if (!account) continue;
      await untilChangeEnds(contextFor(services, account));
      await whenWritable(services, () => {
        const context = contextFor(services, account);
        settleStudent(context);
        // The questions may have been added just before the game, and a miss is noted on the student's own copy.
        if (weighCatchUp(context) !== "heavy")
          catchUp(context, translatorFor(context.student.language).text("group.unnamedExam"));
        recordPlayer(context, id);
      });
      await yieldToCommands();
    }
  }

  function compose(game: Game, group: Group, course: Course): Reply | undefined {
    const t = translatorFor(group.language);
    const question = game.questions[game.position];
    if (game.stage === "announce")
      return gameStartView(game, course, listGameTopics(contentOf(db, course.versionId), game), t);
    if (question && game.stage === "reveal") return gameRevealView(game, question, course, t);
    if (question) {
      const former = game.kind === "daily" ? findFormerDaily(services, game, game.id) : undefined;
      return gameQuestionView(game, question, course, former, t);
    }
    const { summary } = gameRows.find(db, { id: game.id }) ?? {};
    if (!summary || game.kind === "daily") return undefined;
    const names = memberNames(
      services,
      group,
      summary.best.map(({ studentId }) => studentId),
    );
    return gameEndView(game, summary, names, course, t);
  }

  async function show(game: Game): Promise<SendOutcome> {
    const [group, course] = [groupWithId(db, game.groupId), findCourse(db, game.courseId)];
    const reply = group && course && compose(game, group, course);
    if (!reply) return { kind: "sent" };
    const [address, addressed] = [{ chatId: group.chatId, channel: game.channel }, addressedTo(undefined, reply)];
    await sender.turn();
    return game.stage === "reveal" && game.messageId && sender.edit
      ? sender.edit(address, game.messageId, addressed)
      : sender.post(address, addressed, nonceFor(`${game.salt} ${game.stage} ${game.position}`));
  }

  /** A round may be ended while a question is on its way. That one does not count, so its buttons must not stay. */
  async function withdrawIfCut({ id, groupId, channel, position }: Game, messageId: string | undefined): Promise<void> {
    const group = groupWithId(db, groupId);
    if (!group || !messageId || gameRows.find(db, { id })?.questions[position]) return;
    await sender.turn();
    await sender.edit?.(
      { chatId: group.chatId, channel },
      messageId,
      say(translatorFor(group.language)("game.closed")),
    );
  }

  async function advance(id: number): Promise<void> {
    while (!isStopped() && (gameRows.find(db, { id })?.dueAt ?? Infinity) <= clock()) {
      const game = await whenWritable(services, () => prepareStage(services, id));
      if (!game) break;
      if (game.stage === "end") await recordPlayers(id);
      const outcome = await show(game);
      const attempts = afterAttempt(retries.get(id) ?? NO_ATTEMPTS, outcome, clock());
      if (attempts.state === "waiting" && !isOverdue(game, clock())) return void retries.set(id, attempts);
      // A message whose fate is unknown may well be there, and people may be answering it.
      const wasShown = outcome.kind === "sent" || outcome.kind === "unknown";
      await whenWritable(services, () =>
        finishStage(services, id, wasShown, outcome.kind === "sent" ? outcome.messageId : undefined),
      );
      retries.delete(id);
      if (game.stage === "ask" && outcome.kind === "sent") await withdrawIfCut(game, outcome.messageId);
    }
  }

  function start(id: number): void {
    const run = advance(id)
      .catch((err) => {
        log.error({ err, platform }, "Could not move a game on");
        retries.set(id, { ...NO_ATTEMPTS, nextAttemptAt: clock() + MINUTE_MS });
      })
      .then(() => {
        underWay.delete(id);
        look();
      });
    underWay.set(id, run);
  }

  function look(): void {
    for (const { id, dueAt } of isStopped() ? [] : findRunningGames(db, platform)) {
      const at = Math.max(dueAt, retries.get(id)?.nextAttemptAt ?? 0);
      if (at > clock()) passAgainAt(at);
      else if (!underWay.has(id)) start(id);
    }
  }

  const idle = (): Promise<unknown> => Promise.all(underWay.values());

  return {
    idle,
    pass: async () => {
      try {
        for (const booking of isStopped() ? [] : findDueBookings(db, platform, clock())) {
          await whenWritable(services, () => !isStopped() && startBooked(services, booking));
          await yieldToCommands();
        }
        look();
      } catch (err) {
        log.error({ err, platform }, "Could not start the games that are due");
      }
      await idle();
    },
  };
}
