import { join } from "node:path";
import { expect, test } from "vitest";
import { openDatabase } from "../../src/store/connection.js";
import { inSharedTransaction } from "../../src/store/transactions.js";
import { onCleanup, scratchFolder } from "../support/cleanup.js";

function notebook() {
  const db = openDatabase(join(scratchFolder(), "ebbing.db"));
  onCleanup(() => db.$client.close());
  db.$client.exec("create table notes (text not null)");
  return {
    add: (text) =>
      inSharedTransaction(db, () => db.$client.prepare("insert into notes values (?)").run(text).lastInsertRowid),
    notes: () => db.$client.prepare("select text from notes").pluck().all(),
  };
}

test("writes that share a commit each get their own result", async () => {
  const { add, notes } = notebook();
  expect(await Promise.all(["a", "b", "c"].map(add))).toEqual([1, 2, 3]);
  expect(notes()).toEqual(["a", "b", "c"]);
});

test("when one fails, none is stored, all are told, and the next write is unharmed", async () => {
  const { add, notes } = notebook();
  const outcomes = await Promise.allSettled(["a", null, "c"].map(add));
  expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "rejected", "rejected"]);
  await add("d");
  expect(notes()).toEqual(["d"]);
});
