import { randomInt } from "node:crypto";

export function shuffled<T>(items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, order: randomInt(2 ** 47) }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
}
