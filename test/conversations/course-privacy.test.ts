import { expect, test } from "vitest";
import { inputOf } from "../../src/chat/request.js";
import { DAY_MS } from "../../src/scheduling/day.js";
import { createRandom } from "../support/random.js";
import { onCopy, requestOf, wordsOf } from "../support/snapshot.js";
import { World } from "../support/world.js";

const TOPICS = ["Atoms", "Moles", "Driving theory"];
const [TEACHER, ADMIN, SECRETIVE] = [1, 2, 3];
const CLASSMATES = [4, 5, 6, 7];
const PUPILS = [SECRETIVE, ...CLASSMATES];

/** Everything that anyone but the secretive student is sent. Only `privateSeed` decides that student's own marks. */
async function playTerm(bytes: Uint8Array, seed: number, privateSeed: number, shares = false): Promise<string[]> {
  const [random, privately] = [createRandom(seed), createRandom(privateSeed)];
  const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)];
  const score = (source = random) => Math.floor(21 * source());
  const seen: string[] = [];
  let state = { bytes, now: Date.parse("2027-01-04T12:00:00Z") };
  for (let day = 0; day < 5; day++) {
    state = await onCopy(state, async ({ dispatcher, client }) => {
      async function act(id: number, input, group?: string) {
        const reply = await dispatcher.handle(
          requestOf({ user: `telegram:${id}`, name: `Pupil ${"ABCDEFGH"[id]}`, group }, input),
        );
        const file = reply?.file?.kind === "document" ? Buffer.from(reply.file.bytes).toString() : "";
        if (id !== SECRETIVE)
          seen.push(
            wordsOf(reply),
            file.replace(/"recordedAt": \d+/g, ""),
            ...(reply?.buttons
              ?.flat()
              .map(({ label }) => label)
              .sort() ?? []),
          );
        return reply;
      }
      const send = (id: number, text: string, group?: string) => act(id, inputOf(text), group);
      async function press(id: number, reply, labels: RegExp[], answer?: string) {
        let shown = reply;
        for (const label of labels) {
          const button = shown?.buttons?.flat().find((one) => label.test(one.label));
          if (button) shown = await act(id, { kind: "press", data: button.data, answer });
        }
      }
      const ACTIONS = [
        () => send(TEACHER, `/course add ${pick(TOPICS)}`),
        async () => press(TEACHER, await send(TEACHER, `/course remove ${pick(TOPICS)}`), [/Cancel/]),
        () => send(TEACHER, `/course test ${pick(TOPICS)} -> 20`),
        () => send(TEACHER, "/course quiz Atoms"),
        async () => {
          const rows = PUPILS.filter(() => random() < 0.8).map((id) => `Pupil ${"ABCDEFGH"[id]} ${score()}`);
          const sheet = await send(TEACHER, `/course marks ${pick(TOPICS)} /20; ${rows.join("; ")}`);
          await press(TEACHER, sheet, [/^Check/, /^Confirm/, pick([/^New/, /^Correction/]), /^Send/]);
        },
        () => send(TEACHER, "/undo"),
        async () =>
          press(
            TEACHER,
            await send(TEACHER, "/course report"),
            pick([[/Spreadsheet/], [/Tests/, /·/], [/Students/, /Pupil D/]]),
          ),
        () => send(TEACHER, "/export"),
        () => send(ADMIN, pick(["/group weak", "/course report", "/course show", "/course list"]), "-7"),
        () =>
          send(pick(CLASSMATES), pick(["/course share on", "/course leave", "/course follow", "/group weak"]), "-7"),
        () => send(pick(CLASSMATES), `/log ${pick(TOPICS)} ${score()}/20`),
        async () => {
          const id = pick(PUPILS);
          await press(
            id,
            await send(id, "/course show"),
            pick([[/^Enter/], [/^Take/, pick([/^Nucleus/, /^Shell/])]]),
            String(score()),
          );
        },
      ];
      if (day === 0) {
        await send(SECRETIVE, `/log Driving theory ${score(privately)}/20`);
        await send(TEACHER, "/course new Chemistry -> Atoms; Moles", "-7");
        await send(TEACHER, "/course add Atoms -> Where are protons? -> Nucleus -> Shell");
        for (const id of PUPILS) await send(id, "/course follow", "-7");
        if (shares) await send(SECRETIVE, "/course share on");
      }
      for (let turn = 0; turn < 14; turn++) {
        await pick(ACTIONS)();
        await send(SECRETIVE, "/due");
        if (privately() < 0.5) await send(SECRETIVE, `/log ${TOPICS[score(privately) % 3]} ${score(privately)}/20`);
        if (privately() < 0.2)
          await press(SECRETIVE, await send(SECRETIVE, "/quiz Atoms"), [privately() < 0.5 ? /^Nucleus/ : /^Shell/]);
      }
      await send(TEACHER, "/course report");
      return { bytes: client.serialize(), now: state.now + 3 * DAY_MS };
    });
  }
  return seen;
}

const emptyDatabase = async () => (await World.open()).services.db.$client.serialize();

test.each([1, 2, 3, 4])(
  "the private marks of a student who doesn’t share change nothing that others are sent (seed %i)",
  { timeout: 90_000 },
  async (seed) => {
    const bytes = await emptyDatabase();
    const seen = await playTerm(bytes, seed, 100);
    expect(seen.join()).toMatch(/Pupil D.*\d%/s);
    expect(await playTerm(bytes, seed, 200)).toEqual(seen);
  },
);

test("those of a student who shares do", { timeout: 90_000 }, async () => {
  const bytes = await emptyDatabase();
  expect(await playTerm(bytes, 1, 200, true)).not.toEqual(await playTerm(bytes, 1, 100, true));
});
