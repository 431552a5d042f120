import { z } from "zod";
import type { Button, Reply } from "../chat/reply.js";
import { inRows } from "../chat/reply.js";
import { excerpt } from "../core/text.js";
import type { Translator } from "../language/translator.js";
import type { StarterLevel } from "../parsing/starter-names.js";
import type { ButtonKind } from "./buttons.js";
import { defineButton, whole } from "./buttons.js";
import { addTopicsButton } from "./common.js";
import { pickerRows, ticked } from "./paging.js";

/** Starters are picked while setting up, to add to a student's topics, or to begin a course. */
export type StarterUse = "start" | "topics" | "course";

type AtLevel = { use: StarterUse; levelKey: string; chosen: number };

const atLevel = { use: z.enum(["start", "topics", "course"]), levelKey: z.string(), chosen: whole };

export const showLevel: ButtonKind<AtLevel & { page: number }> = defineButton("level", { ...atLevel, page: whole });
export const addStarters: ButtonKind<AtLevel> = defineButton("starters", atLevel);
export const teachStarter: ButtonKind<Omit<AtLevel, "use">> = defineButton(
  "teach",
  { levelKey: z.string(), chosen: whole },
  { audience: "caller" },
);

const MOST_LEVELS = 9;

export function levelRows(found: readonly { level: StarterLevel; chosen?: number }[], use: StarterUse): Button[][] {
  const buttons = found
    .slice(0, MOST_LEVELS)
    .map(({ level, chosen = 0 }) => showLevel.button(level.name, { use, levelKey: level.key, chosen, page: 0 }));
  return inRows(buttons, buttons.length > 4 ? 3 : 2);
}

export function whichLevelView(
  found: readonly { level: StarterLevel; chosen?: number }[],
  unknown: string,
  t: Translator,
): Reply {
  return {
    lines: [...(unknown ? [t("starter.unknown", { text: excerpt(unknown) })] : []), t("starter.whichLevel")],
    buttons: [...levelRows(found, "topics"), [addTopicsButton(t)]],
  };
}

/** A student ticks several subjects, and a teacher taps one. `ways` are the ways out. */
export function subjectsView(
  level: StarterLevel,
  { use, chosen }: Omit<AtLevel, "levelKey">,
  page: number,
  ways: Button[],
  t: Translator,
): Reply {
  const levelKey = level.key;
  const rows = pickerRows(
    level.subjects.map(({ name }, place) => ({ name, bit: 1 << place })),
    page,
    {
      buttonFor: ({ name, bit }, shown) =>
        use === "course"
          ? teachStarter.button(name, { levelKey, chosen: bit })
          : showLevel.button(ticked(name, (chosen & bit) !== 0), { use, levelKey, chosen: chosen ^ bit, page: shown }),
      turnTo: (label, to) => showLevel.button(label, { use, levelKey, chosen, page: to }),
    },
    t,
  );
  const add = addStarters.button(t.text(chosen ? "starter.next" : "starter.all"), {
    use,
    levelKey,
    chosen: chosen || 2 ** level.subjects.length - 1,
  });
  return {
    lines: [
      t(use === "course" ? "starter.whichTaught" : "starter.whichSubjects", { level: level.name }),
      t("starter.typical"),
    ],
    buttons: [...rows, use === "course" ? ways : [add, ...ways]],
  };
}
