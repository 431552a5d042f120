import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { beforeEach, expect, test } from "vitest";
import { inputOf } from "../../src/chat/request.js";
import { english } from "../../src/language/translator.js";
import { differences, factsIn } from "../support/facts.js";
import { onCopy, requestOf, wordsOf } from "../support/snapshot.js";

// Release 0.1.0 made both files, and they are never made again. `in-use.db.gz` is a bot stopped in mid-use.
// `in-use.json` holds what could come next, with the first line that the release `said` and the `changes` that it made.
const fixture = (name: string) => readFileSync(new URL(`../fixtures/releases/0.1.0/${name}`, import.meta.url));
const recorded = JSON.parse(fixture("in-use.json").toString());
const released = { bytes: gunzipSync(fixture("in-use.db.gz")), now: Date.parse(recorded.now) };

const NO_LONGER_WORKS =
  /out of date|is closed|has expired|already undone|changed something since|not needed any more|someone else’s|already gone/i;

let upgraded: typeof released;
beforeEach(async () => {
  upgraded ??= { ...released, bytes: await onCopy(released, async ({ client }) => client.serialize()) };
});

async function act({ client, dispatcher }, speaker, input) {
  const before = factsIn(client);
  const reply = await dispatcher.handle(requestOf(speaker, input));
  return { reply, text: wordsOf(reply), changes: differences(before, factsIn(client)) };
}

test("every kind of undo step shows its stored label, and takes back what the release would", () =>
  onCopy(released, async (copy) => {
    for (const { user, said, changes } of recorded.undos)
      expect(await act(copy, { user }, inputOf("/undo"))).toMatchObject({ text: said, changes });
    expect((await act(copy, recorded.undos[0], inputOf("/undo"))).text).toBe("Nothing to undo.");
  }));

test.each(recorded.unreachable)(
  "$user, who could not be reached, is given the stored advice once",
  ({ user, advice }) =>
    onCopy(upgraded, async (copy) => {
      expect((await act(copy, { user }, inputOf("/due"))).text).toContain(advice);
      expect((await act(copy, { user }, inputOf("/due"))).text).not.toContain(advice);
    }),
);

/** What is said today, by the answer, where that differs from what the release said. */
const REWORDED = { "7:15": "remind you at 07:15", "Acids; Moles": "a list of topics · 2 topics" };

test.each(recorded.answers)("what was left open by $after is taken up by $text", ({ user, text, said, changes }) =>
  onCopy(upgraded, async (copy) => {
    const words = REWORDED[text] ?? said;
    expect(await act(copy, { user }, inputOf(text))).toMatchObject({ text: expect.stringContaining(words), changes });
  }),
);

const isRetired = ({ data }) =>
  /\|(group adopt$|\.(zone|time|pass|city|hour|unsyllabus|topics|retry|rate|reveal|enter|show|later|unrate)(\||$))/.test(
    data,
  );

test.each(recorded.buttons.filter(isRetired))(
  "the button $label ($data) says that it is out of date",
  ({ user, group, data }) =>
    onCopy(upgraded, async (copy) =>
      expect(await act(copy, { user, group }, { kind: "press", data })).toMatchObject({
        text: "That button’s out of date.",
        changes: [],
      }),
    ),
);

test.each(recorded.buttons.filter((button) => !isRetired(button)))(
  "the button $label ($data) does what it did",
  ({ user, group, data, answer, changes }) =>
    onCopy(upgraded, async (copy) => {
      const pressed = await act(copy, { user, group }, { kind: "press", data, answer });
      expect(pressed.text).not.toMatch(NO_LONGER_WORKS);
      expect(pressed.reply.acknowledgement, pressed.text).not.toBe(english.text("dispatch.refused"));
      expect(pressed.changes).toEqual(changes);
    }),
);
