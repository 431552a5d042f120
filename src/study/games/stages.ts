import { numberLastWait, numberWait } from "../../planning/games.js";
import { HOUR_MS, MINUTE_MS } from "../../scheduling/day.js";
import type { Instant } from "../../scheduling/study-day.js";
import type { Game } from "../../store/games.js";
import { gameRows, playerRows } from "../../store/games.js";
import { inTransaction } from "../../store/transactions.js";
import type { Services } from "../core/services.js";

// A game's whole state is its row, so a restart loses nothing. Each function here is one short transaction.

/** After a longer gap, the class has left. */
const LONGEST_GAP_MS = 10 * MINUTE_MS;
const MOST_UNANSWERED_RUNNING = 3;
const BOOKED_LEAD_IN_MS = MINUTE_MS;
const READING_MS = { least: 6_000, most: 20_000, perLetter: 60 };

/** Keeps only the questions that have been shown, and waits for nothing more. */
export function cutShort({ questions, position, stage }: Game): Pick<Game, "questions" | "skippedWait"> {
  const isShown = stage === "close" || stage === "reveal";
  return { questions: questions.slice(0, position + Number(isShown)), skippedWait: numberLastWait(questions.length) };
}

/** A question of the day that could not be posted at its time is still worth posting later that day. */
export function isOverdue({ kind, dueAt }: Game, now: Instant): boolean {
  return Math.abs(now - (dueAt ?? now)) > (kind === "daily" ? LATEST_DAILY_MS : LONGEST_GAP_MS);
}

export const LATEST_DAILY_MS: number = 12 * HOUR_MS;

function changeGame({ db }: Services, id: number, change: (game: Game) => Partial<Game>): Game | undefined {
  return inTransaction(db, () => {
    const game = gameRows.find(db, { id });
    if (!game) return undefined;
    const changed = { ...game, ...change(game) };
    gameRows.save(db, changed);
    return changed;
  });
}

/** Does what needs no message, and returns the game as its next message should show it. */
export function prepareStage(services: Services, id: number): Game | undefined {
  const { db, clock } = services;
  return changeGame(services, id, (stored) => {
    const game = isOverdue(stored, clock()) ? { ...stored, ...cutShort(stored) } : stored;
    const question = game.questions[game.position];
    if (!question) return { ...game, stage: "end" };
    if (game.stage !== "close") return game;
    const picks = playerRows.all(db, { gameId: id }).map((player) => player.picks[game.position]);
    question.counts = question.choices.map((_, choice) => picks.filter((pick) => pick === choice).length);
    return { ...game, stage: "reveal" };
  });
}

function isDeserted({ questions, position, stage }: Game): boolean {
  const latest = questions.slice(0, position + 1).slice(-MOST_UNANSWERED_RUNNING);
  return (
    stage === "reveal" &&
    latest.length === MOST_UNANSWERED_RUNNING &&
    !latest.some(({ counts }) => counts?.some(Boolean))
  );
}

/** `wasShown` is false where the stage's message could not be sent, which ends the game. */
export function finishStage(services: Services, id: number, wasShown: boolean, messageId?: string): void {
  const now = services.clock();
  changeGame(services, id, (stored) => {
    const game = wasShown && !isDeserted(stored) ? stored : { ...stored, ...cutShort(stored) };
    const { position, questions, seconds, skippedWait, kind } = game;
    const after = (waitMs: number, next: Pick<Game, "stage" | "position">): Partial<Game> => ({
      ...game,
      ...next,
      dueAt: now + (numberWait(next) <= skippedWait ? 0 : waitMs),
    });
    switch (game.stage) {
      case "announce":
        return after(BOOKED_LEAD_IN_MS, { stage: "ask", position });
      case "ask":
        return { ...after(1000 * seconds, { stage: "close", position }), messageId: messageId ?? null };
      case "end":
        return { dueAt: null, summary: null };
      default: {
        const readingMs = READING_MS.least + READING_MS.perLetter * (questions[position]?.explanation?.length ?? 0);
        return after(kind === "daily" ? 0 : Math.min(readingMs, READING_MS.most), {
          stage: "ask",
          position: position + 1,
        });
      }
    }
  });
}
