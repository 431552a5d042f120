import { aside, BLANK, type Button, inRows, MOST_IN_A_ROW, type Reply, replacing, say } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { message } from "../../core/message.js";
import type { ArrangedReading } from "../../formats/import/arrange.js";
import { canReverse } from "../../formats/import/arrange.js";
import type { Ambiguity, FileDoubt, FileReading, RowAccount } from "../../formats/import/reading.js";
import type { Translator } from "../../language/translator.js";
import { plainSide } from "../../parsing/sides.js";
import type { Day } from "../../scheduling/day.js";
import type { RuleSetName } from "../../scheduling/rules.js";
import type { Imported } from "../../study/import/apply.js";
import type { Advice } from "../../study/today/advice.js";
import type { JustAdded } from "../../study/topics/add.js";
import { shortcut } from "../buttons.js";
import { whatsDueButton } from "../common.js";
import { limitOffer, type Offer, reminderOffer, subjectOffer, withOffers } from "../offers.js";
import { ticked } from "../paging.js";
import { shortSide } from "../questions/sides.js";
import { undoButtons } from "../undo.js";
import {
  acceptColumns,
  arePeople,
  cancelImport,
  chooseFile,
  confirmImport,
  dropHeadings,
  notPeople,
  pasteList,
  pickBothWays,
  pickDateOrder,
  pickEncoding,
  pickFileScale,
  pickKeyStyle,
  pickListKind,
  showColumns,
  showEncodings,
  showPreview,
  turnParts,
  typeFileScale,
} from "./buttons.js";
import { mappingLines, rolesLine } from "./columns.js";
import { badRowLines, differenceLines, outcomeWords, readingLines } from "./summary.js";

export interface ImportPreview {
  reading: ArrangedReading;
  rehearsed?: Imported;
  today: Day;
  draftId: number;
}

export interface ImportReceipt {
  imported: Imported;
  added: JustAdded;
  advice: Advice;
  ruleSet: RuleSetName;
  /** Those of the system that wrote the file. */
  fileRuleSet?: RuleSetName;
}

const MOST_BAD_ROWS = 5;
const MANY_BAD_ROWS = 20;
const MANY_BAD_SHARE = 0.2;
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
      .filter((outOf, index) => index < 3 || outOf === 100)
      .map((outOf) => pickFileScale.button(t.text("import.scale.button", { outOf }), { draftId, outOf })),
    typeFileScale.button(t.text("import.scale.another"), { draftId }),
  ];
}

const changeColumnsButton = (draftId: number, key: string, t: Translator): Button =>
  showColumns.button(t.text("import.columns.change"), { draftId, key, page: 0 });

function answerButtons(question: FileDoubt, draftId: number, t: Translator): Button[] {
  switch (question.about) {
    case "dates":
      return (["dmy", "mdy"] as const).map((dates) =>
        pickDateOrder.button(t.textOf(question.meanings[dates]), { draftId, dates }),
      );
    case "scale":
      return scaleButtons(question.highest, draftId, t);
    case "columns":
      return question.isUsable
        ? [acceptColumns.button(t.text("import.columns.accept"), { draftId, key: question.table.key })]
        : [];
    case "list":
      return present([
        question.mayBeCards && pickListKind.button(t.text("import.list.cards"), { draftId, listAs: "cards" }),
        pickListKind.button(t.text("import.list.topics"), { draftId, listAs: "topics" }),
      ]);
    case "people":
      return [
        arePeople.button(t.text("import.people.yes"), { draftId }),
        notPeople.button(t.text("import.people.no"), { draftId, key: question.table.key }),
      ];
  }
}

export function ambiguityView(
  { reason, question }: Ambiguity,
  draftId: number,
  hasTables: boolean,
  t: Translator,
): Reply {
  const guess =
    question.about === "columns" && question.isUsable
      ? [t("import.columns.guess", { roles: rolesLine(question.table, t) })]
      : [];
  const change = hasTables ? [changeColumnsButton(draftId, "table" in question ? question.table.key : "", t)] : [];
  const buttons = [answerButtons(question, draftId, t), [...change, cancelButton(draftId, t)]];
  return {
    lines: [question.about === "dates" ? t("import.whichDate", { doubt: reason }) : t.of(reason), ...guess],
    buttons: question.about === "list" && !question.mayBeCards ? buttons.reverse() : buttons,
    replaces: true,
  };
}

export function encodingsView(spellings: readonly string[], draftId: number, t: Translator): Reply {
  const buttons = spellings.flatMap((word, index) =>
    spellings.indexOf(word) === index && !word.includes("\ufffd") && word
      ? pickEncoding.button(word, { draftId, index })
      : [],
  );
  return {
    lines: [t("import.encoding.which")],
    buttons: [...inRows(buttons, 4), [showPreview.button(t.text("marks.back"), { draftId })]],
    replaces: true,
  };
}

/** With no `rehearsed`, not one row could be read. */
export function importPreviewView({ reading, rehearsed, today, draftId }: ImportPreview, t: Translator): Reply {
  const { rows, tables = [], encoding, keyDoubt } = reading;
  const bad = rows?.bad ?? [];
  const badSection =
    bad.length > 0 ? [t("import.badRows", { count: bad.length }), ...badRowLines(bad, MOST_BAD_ROWS, t), BLANK] : [];
  const lines = rehearsed
    ? [
        ...readingLines(reading, today, t),
        BLANK,
        ...badSection,
        ...differenceLines(rehearsed, today, t),
        [outcomeWords(rehearsed, false, t)],
      ]
    : [...badSection, ...mappingLines(tables, t, false), t("import.noGoodRows")];
  const corrections = present<Button>([
    tables.length > 0 && changeColumnsButton(draftId, "", t),
    !!encoding && showEncodings.button(t.text("import.encoding.change"), { draftId }),
    ...otherReadingButtons(reading, draftId, t),
  ]);
  const choices = rehearsed?.changeId === undefined ? [] : confirmButtons(reading, rehearsed, draftId, t);

  const answers = new Map(keyDoubt?.answers.map(([keys, answer]) => [plainSide(answer), keys]));
  const keyButtons = [...answers].map(([answer, keys]) => pickKeyStyle.button(answer, { draftId, keys }));
  const asked = keyDoubt ? [BLANK, t("import.keys.which", { prompt: shortSide(keyDoubt.prompt, 200) })] : [];
  // Where many rows are bad, the others may well be misread too.
  const cancel = cancelButton(draftId, t);
  const buttons =
    hasManyBadRows(rows) && choices.length > 0
      ? [
          keyButtons,
          [...corrections.slice(0, MOST_IN_A_ROW - 1), cancel],
          ...choices.map((row) => row.filter(({ data }) => data !== cancel.data)),
        ]
      : [keyButtons, ...choices, ...inRows(corrections.slice(0, 6), corrections.length > 4 ? 3 : 2)];
  return { lines: [...lines, ...asked], buttons, replaces: true };
}

/** Each reads the same file another way, in one tap. */
function otherReadingButtons(
  { bundle, rows, list, parts, answers, hasAssumedDates }: ArrangedReading,
  draftId: number,
  t: Translator,
): Button[] {
  const areCards = bundle.topics.some(({ kind }) => kind === "card");
  const { isBothWays = false } = answers;
  return present([
    (isBothWays || canReverse(bundle)) &&
      pickBothWays.button(ticked(t.text("import.bothWays"), isBothWays), { draftId, isOn: Number(!isBothWays) }),
    list?.hasTwoSides &&
      pickListKind.button(t.text(areCards ? "import.list.topics" : "import.list.cards"), {
        draftId,
        listAs: areCards ? "topics" : "cards",
      }),
    list?.hasPlainHeadings && dropHeadings.button(t.text("import.noHeadings"), { draftId }),
    hasAssumedDates && pickDateOrder.button(t.text("import.monthFirst"), { draftId, dates: "mdy" }),
    parts.length > 0 && !hasManyBadRows(rows) && turnParts.button(t.text("import.parts.button"), { draftId, page: 0 }),
  ]);
}

function hasManyBadRows(rows: RowAccount | undefined): boolean {
  const { bad = [], storedCount = 0, repeatedCount = 0 } = rows ?? {};
  return bad.length >= MANY_BAD_ROWS || bad.length >= MANY_BAD_SHARE * (bad.length + storedCount + repeatedCount);
}

function confirmButtons(reading: FileReading, rehearsed: Imported, draftId: number, t: Translator): Button[][] {
  const confirm = (label: string, areKnown = 0, replaces = 0): Button =>
    confirmImport.button(label, { draftId, areKnown, replaces });
  const count = rehearsed.differing.length;
  if (count > 0)
    return [
      [confirm(t.text("import.confirm.replace", { count }), 0, 1)],
      [confirm(t.text("import.confirm.both")), cancelButton(draftId, t)],
    ];
  const mayBeKnown = rehearsed.newTopics > 0 && !reading.bundle.settings && !reading.ruleSet;
  return [
    [confirm(t.text(reading.rows?.bad.length ? "import.confirm.rest" : "import.confirm")), cancelButton(draftId, t)],
    mayBeKnown ? [confirm(t.text("import.confirm.known"), 1)] : [],
  ];
}

export function peopleRefusedView(t: Translator): Reply {
  return replacing(say(t("import.people.refused")));
}

function rulesOffer({ ruleSet: yours, fileRuleSet: theirs }: ImportReceipt, t: Translator): Offer | undefined {
  if (!theirs || theirs === yours) return undefined;
  return {
    line: t("import.rules", {
      theirs: message("settings.rules.name", { name: theirs }),
      yours: message("settings.rules.name", { name: yours }),
    }),
    buttons: [
      shortcut(
        t.text("import.rules.button", { theirs: message("settings.rules.name", { name: theirs }) }),
        "settings rules",
        theirs,
      ),
    ],
  };
}

export function importedView(receipt: ImportReceipt, t: Translator): Reply {
  const { imported, advice } = receipt;
  const reply = {
    ...say(outcomeWords(imported, true, t)),
    buttons: [[...undoButtons(imported.changeId, t), whatsDueButton(t)]],
    replaces: true,
  };
  return withOffers(
    reply,
    subjectOffer(receipt.added, t),
    limitOffer(advice, t),
    rulesOffer(receipt, t),
    reminderOffer(advice, t),
  );
}

export function importCancelledView(t: Translator): Reply {
  return replacing(say(t("import.cancelled")));
}

export function importClosedView(t: Translator): Reply {
  return aside(t("import.closed"));
}
