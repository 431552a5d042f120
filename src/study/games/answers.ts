import { hash } from "node:crypto";
import type { GroupChat } from "../../core/group-chat.js";
import type { GameQuestion, Score } from "../../planning/games.js";
import { countScore, findRightChoice, markPicks } from "../../planning/games.js";
import type { Follower } from "../../store/followers.js";
import type { Game } from "../../store/games.js";
import { playerRows } from "../../store/games.js";
import { groupWithId } from "../../store/groups.js";
import type { Identity } from "../../store/students.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { transact } from "../core/transact.js";
import { findFollowing, isTeacher } from "../courses/reach.js";
import { ownMembership } from "../groups/membership.js";
import { findGameAt } from "./hosting.js";

export type GameAnswer =
  | { outcome: "closed" | "repeated" }
  | (Score & { outcome: "right" | "wrong"; game: Game; question: GameQuestion; isLast: boolean; isGuest: boolean });

export function playerKey({ salt }: Game, { platform, userId }: Identity): string {
  return hash("sha256", `${salt} ${platform} ${userId}`, "base64url");
}

/** A teacher may play along, and is no part of the class. */
export function findPlayingFollower(context: StudentContext, { courseId }: Game): Follower | undefined {
  const follower = findFollowing(context, courseId);
  return follower?.isActive && !isTeacher(context, courseId) ? follower : undefined;
}

/** Only a player's first answer to a question counts. Nobody becomes a student by playing. */
export function answerGame(
  context: StudentContext,
  groupChat: GroupChat | undefined,
  { gameId, position, choice }: Record<"gameId" | "position" | "choice", number>,
): GameAnswer {
  const db = dbOf(context);
  const answer = (): GameAnswer => {
    const game = findGameAt(context, groupChat, gameId);
    const question = game?.questions[position];
    // A quick answer can arrive before the platform has said that the question was posted.
    const isOpen = game?.position === position && (game.stage === "close" || game.stage === "ask");
    if (!game || !question || !isOpen || choice >= question.choices.length) return { outcome: "closed" };
    const key = playerKey(game, context.caller);
    const former = playerRows.find(db, { gameId, key })?.picks ?? [];
    if (typeof former[position] === "number") return { outcome: "repeated" };
    const picks = [...Array.from({ length: position }, (_, index) => former[index] ?? null), choice];
    const isFollower = findPlayingFollower(context, game) !== undefined;
    const isHost = isTeacher(context, game.courseId);
    const mayBeNamed = !isHost && game.kind === "round" && ownMembership(context, groupWithId(db, game.groupId));
    playerRows.save(db, { gameId, key, picks, studentId: isFollower || mayBeNamed ? context.student.id : null });
    return {
      ...countScore(markPicks(game.questions, picks)),
      outcome: choice === findRightChoice(question) ? "right" : "wrong",
      game,
      question,
      isLast: position === game.questions.length - 1,
      isGuest: !isFollower && !isHost,
    };
  };
  return transact(context, answer, { isGuest: true });
}
