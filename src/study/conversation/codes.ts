import { createHash, randomInt } from "node:crypto";
import { MINUTE_MS } from "../../scheduling/day.js";
import { type CodeRow, type Offered, replaceCode, takeCode } from "../../store/codes.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { transact } from "../core/transact.js";

export const CODE_MINUTES: number = 10;

/** No 0, O, 1 or I, which look alike. */
const ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

/** Only a hash is stored, so a copy of the database holds no working code. */
function hashOf(code: string): string {
  return createHash("sha256")
    .update(code.toUpperCase().replace(/[^A-Z\d]/g, ""))
    .digest("hex");
}

/** Twelve signs make 2⁶⁰ codes, and one account can try 60 of them a minute. */
export function randomCode(): string {
  const part = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
  return [part(), part(), part()].join("-");
}

export function issueCode(context: StudentContext, offered: Offered): string {
  const code = randomCode();
  transact(context, () => replaceCode(dbOf(context), hashOf(code), offered, context.now + CODE_MINUTES * MINUTE_MS), {
    isGuest: true,
  });
  return code;
}

/** A code is spent by being typed, whatever follows, as others may have seen it. */
export function redeemCode(context: StudentContext, code: string): CodeRow | undefined {
  return transact(context, () => takeCode(dbOf(context), hashOf(code), context.now), { isGuest: true });
}
