import type { Db } from "../../store/connection.js";
import { purge } from "../../store/purge.js";
import type { Services } from "./services.js";

// Commands hold a context but may not import this file, so the service never hands them the database.

export const SERVICES: unique symbol = Symbol("services");

export interface HasServices {
  readonly [SERVICES]: Services;
}

export function servicesOf(context: HasServices): Services {
  return context[SERVICES];
}

export function dbOf(context: HasServices): Db {
  return context[SERVICES].db;
}

/** What was asked for has been stored by now, so a failure here is not the caller's, and housekeeping tries again. */
export async function purgeLeftovers(context: HasServices): Promise<void> {
  await purge(dbOf(context)).catch(() => undefined);
}
