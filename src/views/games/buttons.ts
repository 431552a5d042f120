import type { NumberButton } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";

const FOR_CALLER = { audience: "caller" } as const;

/** It holds only the choice's place, which is shuffled for each game. */
export const pickInGame: NumberButton<"gameId" | "position" | "choice"> = defineButton(
  "p-pick",
  { gameId: whole, position: whole, choice: whole },
  FOR_CALLER,
);
export const skipGameWait: NumberButton<"gameId" | "wait"> = defineButton(
  "p-next",
  { gameId: whole, wait: whole },
  FOR_CALLER,
);
export const stopGame: NumberButton<"gameId"> = defineButton("p-stop", { gameId: whole }, FOR_CALLER);
export const showGameResult: NumberButton<"gameId"> = defineButton("p-mine", { gameId: whole }, FOR_CALLER);
export const followFromGame: NumberButton<"gameId"> = defineButton("p-follow", { gameId: whole });
export const unbook: NumberButton<"bookingId"> = defineButton("p-unbook", { bookingId: whole }, FOR_CALLER);
