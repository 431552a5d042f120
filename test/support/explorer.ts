import type { Reply } from "../../src/chat/reply.js";
import { inputOf, type Request } from "../../src/chat/request.js";
import { FEATURES } from "../../src/commands/features.js";
import { resolve } from "../../src/dispatch/resolve.js";
import { english } from "../../src/language/translator.js";
import { DAY_MS } from "../../src/scheduling/day.js";
import { openQuestion } from "../../src/study/conversation/questions.js";
import { contextFor } from "../../src/study/core/context.js";
import { png } from "./media.js";
import { attachmentOf, onCopy, requestOf, type Speaker, wordsOf } from "./snapshot.js";
import { TOUR } from "./tour.js";
import { World } from "./world.js";

export const NAME = "Аня";
/** The names of every command and of every button's handler. */
export const HANDLERS = FEATURES.flatMap((feature) => [
  ...("run" in feature ? [feature.name] : feature.subcommands.map(({ name }) => `${feature.name} ${name}`)),
  ...(feature.actions ?? []).map(({ name }) => name),
]);
const PICTURE = await png("red");
/** Where the example that comes with a question, being gibberish in this language, would only be refused. */
const ANSWERS = {
  ".city": "Hyderabad",
  ".redate": "2027-01-02",
  ".name": "Кислоты",
  ".paste": "Соли; Металлы",
  ".c-mark": "17",
  ".g-total": "20",
};
/** Buttons differ in what they say or do only so many times, and then merely in their topic. */
const MOST_OF_A_SHAPE = 10;

/** One request of the tour, with the database and the time as they were before it. */
export interface Visit {
  state: { bytes: Uint8Array; now: number };
  handler?: string;
  request: Request;
  /** What a form asked for before the request ran. */
  field?: { question: string; example?: string };
  reply: Reply;
  /** Its button has been pressed once already. */
  isRepeat: boolean;
}

/** Makes a request, and then presses each new button of the reply, and of theirs, on a copy of what it left. */
function createExplorer(onVisit: (visit: Visit) => void) {
  const labelsByShape = new Map<string, Set<string>>();
  function isNew({ label, data }): boolean {
    const shape = data.slice(data.indexOf("|")).replace(/\|[\w-]{22}(?=\|)|\d+/g, "");
    const labels = labelsByShape.get(shape) ?? new Set();
    const { size } = labels;
    labelsByShape.set(shape, labels);
    return size < MOST_OF_A_SHAPE && labels.add(label.replace(/\d+/g, "")).size > size;
  }

  return async function explore(state, speaker, input, file?, isRepeat = false) {
    const after = await onCopy(state, async ({ dispatcher, client, services }) => {
      const request = { ...requestOf({ ...speaker, name: NAME }, input), file };
      const { field } = dispatcher.preview(request);
      if (field?.isFile)
        request.file = input.data?.includes(".q-media")
          ? attachmentOf("photo.jpg", PICTURE)
          : attachmentOf("файл", "Соли\nМеталлы");
      if (field && input.kind === "press")
        request.input = { ...input, answer: ANSWERS[input.data.split("|")[1]] ?? field.example ?? "ответ" };
      const context = contextFor(services, request.caller);
      const { target: handler } = resolve(request, context, openQuestion(context), english);
      const reply = await dispatcher.handle(request);
      onVisit({ state, handler, request, field, reply, isRepeat });
      return { reply, state: { ...state, bytes: client.serialize() } };
    });
    for (const { data } of (after.reply.buttons?.flat() ?? []).filter(isNew)) {
      const press = { kind: "press", data };
      // A second press shows what is said of a button that is spent.
      await explore((await explore(after.state, speaker, press)).state, speaker, press, undefined, true);
    }
    return after;
  };
}

/** The tour is written for Telegram, so on Discord its two platforms change places. Discord's ids are the longer. */
function placeSpeaker({ user, group }: Speaker, platform: string): Speaker {
  const [written, id] = user.split(":");
  const isOnDiscord = (written === "discord") === (platform === "telegram");
  return {
    user: isOnDiscord ? `discord:${10n ** 17n + BigInt(id)}` : `telegram:${id}`,
    group: group && `${isOnDiscord ? "" : "-"}${Math.abs(+group)}`,
  };
}

/** Goes through the whole tour and the buttons of a reminder, without an adapter, and reports each request. */
export async function exploreTour(platform: "telegram" | "discord", onVisit: (visit: Visit) => void) {
  const explore = createExplorer(onVisit);
  const placed = (speaker: Speaker) => placeSpeaker(speaker, platform);

  const world = await World.open(platform);
  const reminded = world.person(1, { name: NAME });
  for (const text of ["/log Кислоты 17/20 yesterday", "/remind at 12:30"]) await reminded.send(text);
  await world.travelTo("2027-01-04T12:30:00Z");
  let state = { bytes: world.services.db.$client.serialize(), now: world.now };
  await world.stop();
  const press = (data: string) => explore(state, placed({ user: "telegram:1" }), { kind: "press", data });
  for (const { data } of reminded.inbox().at(-1).buttons) await press(`*${data.slice(data.indexOf("|"))}`);
  // Saying "cancel" to an open question counts as pressing this.
  await press("*|.unask");
  for (const data of ["*|.smaller|3", "*|.c-unmark|1", "*|.gone", "*|.export|json|2|1|0", "другой|.undo|1"])
    await press(data);

  let [code, step] = ["", ""];
  const help = { user: "telegram:1", steps: FEATURES.map(({ name }) => `/help ${name}`) };
  for (const { steps, daysOn = 0, ...speaker } of [help, ...TOUR]) {
    state = { ...state, now: Date.parse("2027-01-04T13:00:00Z") + daysOn * DAY_MS };
    for (const [text, content, name = "файл"] of steps.map((each) => [each].flat())) {
      const file = content && attachmentOf(name, content);
      const input = text.startsWith("*|")
        ? { kind: "press", data: text.replace("{step}", step) }
        : inputOf(text.replace("{code}", code));
      const after = await explore(state, placed(speaker), input, file);
      code = /(?:link|follow) ([\w-]{6,})/.exec(wordsOf(after.reply))?.[1] ?? code;
      step = /\.r-\w+\|(\d+\|\d+)/.exec(after.reply.expects?.data ?? "")?.[1] ?? step;
      state = after.state;
    }
  }
}
