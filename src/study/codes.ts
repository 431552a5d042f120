import { createHash, randomInt } from "node:crypto";
import { MINUTE_MS } from "../scheduling/day.js";
import { type CodeRow, type Offered, replaceCode, takeCode } from "../store/codes.js";
import { type Visit, writeAsGuest } from "./visit.js";

export const CODE_MINUTES: number = 10;

/** No 0, O, 1 or I, which look alike. */
const ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

/** Only a hash is stored, so a copy of the database holds no working code. */
function hashOf(code: string): string {
  return createHash("sha256")
    .update(code.toUpperCase().replace(/[^A-Z\d]/g, ""))
    .digest("hex");
}

/** Twelve signs make 2⁶⁰ codes, and one account can try 600 of them before this one expires. */
export function issueCode(visit: Visit, offered: Offered): string {
  const part = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
  const code = [part(), part(), part()].join("-");
  writeAsGuest(visit, () => replaceCode(visit.db, hashOf(code), offered, visit.now + CODE_MINUTES * MINUTE_MS));
  return code;
}

/** A code is spent by being typed, whatever follows, as others may have seen it. */
export function redeemCode(visit: Visit, code: string): CodeRow | undefined {
  return writeAsGuest(visit, () => takeCode(visit.db, hashOf(code), visit.now));
}
