import type { Day } from "../../scheduling/day.js";
import type { StudentContext } from "../core/context.js";

/** A button found by chance weeks later is no consent to something that cannot be undone. */
export function isStillConfirmable({ today }: StudentContext, askedOn: Day): boolean {
  return Math.abs(today - askedOn) <= 1;
}
