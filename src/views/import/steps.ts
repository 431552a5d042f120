import { aside, BLANK, type Button, type Line, type Reply, say } from "../../chat/reply.js";
import type { Ambiguity, FileReading } from "../../formats/import/reading.js";
import type { Translator } from "../../language/translator.js";
import type { Day } from "../../scheduling/day.js";
import type { RuleSetName } from "../../scheduling/rules.js";
import type { Imported } from "../../study/import/apply.js";
import type { Advice } from "../../study/today/advice.js";
import { shortcut } from "../buttons.js";
import { whatsDueButton } from "../common.js";
import { limitOffer, type Offer, reminderOffer, withOffers } from "../offers.js";
import { undoButtons } from "../undo.js";
import {
  cancelImport,
  chooseFile,
  confirmImport,
  pasteList,
  pickDateOrder,
  pickFileScale,
  typeFileScale,
} from "./buttons.js";
import { badRowLines, outcomeWords, readingLines } from "./summary.js";

export interface ImportPreview {
  reading: FileReading;
  rehearsed: Imported;
  today: Day;
  /** Absent when there is nothing new to confirm. */
  draftId?: number;
}

export interface ImportReceipt {
  imported: Imported;
  advice: Advice;
  ruleSet: RuleSetName;
  /** Those of the system that wrote the file. */
  fileRuleSet?: RuleSetName;
}

const MOST_BAD_ROWS = 5;
const USUAL_SCALES = [1, 5, 10, 20, 25, 50, 100];

const cancelButton = (draftId: number, t: Translator): Button =>
  cancelImport.button(t.text("common.cancel"), { draftId });

export function importInvitationView(t: Translator): Reply {
  const paste = pasteList.button(t.text("import.paste.button"), {});
  const file = chooseFile.button(t.text("import.file.button"), {});
  return { lines: [t("import.invitation"), t("import.invitation.preview")], buttons: [[file, paste]], expects: paste };
}

function scaleButtons(highest: number, draftId: number, t: Translator): Button[] {
  return [
    ...USUAL_SCALES.filter((outOf) => outOf >= highest)
      .slice(-5)
      .filter((outOf, index) => index < 3 || outOf === 100)
      .map((outOf) => pickFileScale.button(t.text("import.scale.button", { outOf }), { draftId, outOf })),
    typeFileScale.button(t.text("import.scale.another"), { draftId }),
  ];
}

export function ambiguityView({ reason, question }: Ambiguity, draftId: number, t: Translator): Reply {
  const choices =
    question.about === "dates"
      ? (["dmy", "mdy"] as const).map((dates) =>
          pickDateOrder.button(t.textOf(question.meanings[dates]), { draftId, dates }),
        )
      : scaleButtons(question.highest, draftId, t);
  return {
    lines: [question.about === "dates" ? t("import.whichDate", { doubt: reason }) : t.of(reason)],
    buttons: [choices, [cancelButton(draftId, t)]],
    replaces: true,
  };
}

function badRowSection(reading: FileReading, t: Translator): Line[] {
  return [t("import.badRows", { count: reading.badRows.length }), ...badRowLines(reading, MOST_BAD_ROWS, t)];
}

export function onlyBadRowsView(reading: FileReading, t: Translator): Reply {
  return { lines: badRowSection(reading, t), replaces: true };
}

export function importPreviewView({ reading, rehearsed, today, draftId }: ImportPreview, t: Translator): Reply {
  const hasBadRows = reading.badRows.length > 0;
  const lines = [
    ...readingLines(reading, today, t),
    ...(hasBadRows ? [BLANK, ...badRowSection(reading, t)] : []),
    BLANK,
    [outcomeWords(rehearsed, false, t)],
  ];
  if (draftId === undefined) return { lines, replaces: true };
  const mayBeKnown = rehearsed.newTopics > 0 && !reading.bundle.settings && !reading.ruleSet;
  const label = t.text(hasBadRows ? "import.confirm.rest" : "import.confirm");
  return {
    lines,
    buttons: [
      [confirmImport.button(label, { draftId, areKnown: 0 }), cancelButton(draftId, t)],
      mayBeKnown ? [confirmImport.button(t.text("import.confirm.known"), { draftId, areKnown: 1 })] : [],
    ],
    replaces: true,
  };
}

function rulesOffer({ ruleSet: yours, fileRuleSet: theirs }: ImportReceipt, t: Translator): Offer | undefined {
  if (!theirs || theirs === yours) return undefined;
  return {
    line: t("import.rules", { theirs, yours }),
    buttons: [shortcut(t.text("import.rules.button", { theirs }), "settings rules", theirs)],
  };
}

export function importedView(receipt: ImportReceipt, t: Translator): Reply {
  const { imported, advice } = receipt;
  const reply = {
    ...say(outcomeWords(imported, true, t)),
    buttons: [[...undoButtons(imported.changeId, t), whatsDueButton(t)]],
    replaces: true,
  };
  return withOffers(reply, limitOffer(advice, t), rulesOffer(receipt, t), reminderOffer(advice, t));
}

export function importCancelledView(t: Translator): Reply {
  return { ...say(t("import.cancelled")), replaces: true };
}

export function importClosedView(t: Translator): Reply {
  return aside(t("import.closed"));
}
