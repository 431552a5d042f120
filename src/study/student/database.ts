import type { Db } from "../../store/connection.js";
import type { Services } from "../services.js";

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
