import { z } from "zod";
import { aside, BLANK, type Button, type Line, type Reply, say, strong } from "../../chat/reply.js";
import { plural } from "../../core/text.js";
import { readScale } from "../../formats/import/file-marks.js";
import { readInWorker } from "../../formats/import/offload.js";
import { Ambiguity, type Answers, type Reading, readContextOf } from "../../formats/import/reading.js";
import { transact } from "../../study/changes/transact.js";
import { type Draft, draftsOf } from "../../study/conversation/drafts.js";
import { importBundles, rehearseImport } from "../../study/import/apply.js";
import type { StudentContext } from "../../study/student/context.js";
import { type CommandCall, defineAction, defineCommand, type Feature, shortcut, whole } from "../define.js";
import { limitOffer, type Offer, reminderOffer, withOffers } from "../offers.js";
import { undoButton } from "../undo.js";
import { bytesOf } from "./source.js";
import { badRowLines, outcomeWords, readingLines } from "./summary.js";

/** A file that waits to be confirmed, with what the student has said about it. */
const pendingImports = draftsOf<Answers>("import", 4);

const draft = { draftId: whole };
const paste = defineAction(
  "paste",
  {},
  { ask: { question: "Paste your topics, marks or words.", example: "acids 17/20", isLong: true } },
);
const pickDates = defineAction("dates", { ...draft, dates: z.enum(["dmy", "mdy"]) });
const pickScale = defineAction("scale", { ...draft, outOf: whole });
const typeScale = defineAction("outof", draft, { ask: { question: "What are the marks out of?", example: "40" } });
const confirm = defineAction("import", { ...draft, areKnown: whole });
const cancel = defineAction("unimport", draft);

const MOST_BAD_ROWS = 5;
const USUAL_SCALES = [1, 5, 10, 20, 25, 50, 100];
const CLOSED = aside("That import is finished or has expired. Send the file again if you need to.");

const INVITATION: Reply = {
  lines: [
    [
      "Send me a spreadsheet (CSV or XLSX) of marks, a syllabus, a word list, or a file from Ebbing, the tracker or Fluent. Or paste a list.",
    ],
    ["I show you what I understood before I store anything."],
  ],
  buttons: [[paste.button("Paste a list", {})]],
  expects: paste.button("Paste a list", {}),
};

function questionView({ message, question }: Ambiguity, draftId: number): Reply {
  const choices: Button[] =
    question.about === "dates"
      ? (["dmy", "mdy"] as const).map((dates) => pickDates.button(question.readings[dates], { draftId, dates }))
      : [
          ...USUAL_SCALES.filter((outOf) => outOf >= question.highest)
            .slice(-5)
            .filter((outOf, index) => index < 3 || outOf === 100)
            .map((outOf) => pickScale.button(`Out of ${outOf}`, { draftId, outOf })),
          typeScale.button("Another", { draftId }),
        ];
  return {
    lines: [[`${message}${question.about === "dates" ? " Which is it?" : ""}`]],
    buttons: [choices, [cancel.button("Cancel", { draftId })]],
    replaces: true,
  };
}

async function preview(
  context: StudentContext,
  bytes: Uint8Array,
  answers: Answers,
  keep: () => number,
): Promise<Reply> {
  let reading: Reading;
  try {
    reading = await readInWorker(bytes, { ...readContextOf(context), ...answers });
  } catch (error) {
    if (error instanceof Ambiguity) return questionView(error, keep());
    throw error;
  }
  const { bundle, badRows } = reading;
  const bad: Line[] =
    badRows.length > 0
      ? [[strong(`I cannot read ${plural(badRows.length, "row")}:`)], ...badRowLines(reading, MOST_BAD_ROWS)]
      : [];
  if (bundle.topics.length === 0 && badRows.length > 0) return { lines: bad, replaces: true };

  const rehearsed = rehearseImport(context, [bundle]);
  const lines = [
    ...readingLines(context, reading),
    ...(bad.length > 0 ? [BLANK, ...bad] : []),
    BLANK,
    [outcomeWords(rehearsed, false)],
  ];
  if (rehearsed.changeId === undefined) return { lines, replaces: true };
  const draftId = keep();
  const mayBeKnown = rehearsed.newTopics > 0 && !bundle.settings && !reading.ruleSet;
  return {
    lines,
    buttons: [
      [
        confirm.button(badRows.length > 0 ? "Import the rest" : "Import", { draftId, areKnown: 0 }),
        cancel.button("Cancel", { draftId }),
      ],
      mayBeKnown ? [confirm.button("Import as topics I know already", { draftId, areKnown: 1 })] : [],
    ],
    replaces: true,
  };
}

async function begin({ context, request }: CommandCall, pasted: string): Promise<Reply> {
  if (!request.file && !pasted.trim()) return INVITATION;
  const bytes = await bytesOf(request.file, pasted);
  return preview(context, bytes, {}, () => pendingImports.keep(context, {}, bytes));
}

function withDraft(
  context: StudentContext,
  draftId: number,
  run: (draft: Draft<Answers>, bytes: Uint8Array) => Promise<Reply>,
): Reply | Promise<Reply> {
  const found = pendingImports.find(context, draftId);
  return found?.bytes ? run(found, found.bytes) : CLOSED;
}

function answer(context: StudentContext, draftId: number, given: Answers): Reply | Promise<Reply> {
  return withDraft(context, draftId, ({ content }, bytes) => {
    const answers = { ...content, ...given };
    pendingImports.revise(context, draftId, answers);
    return preview(context, bytes, answers, () => draftId);
  });
}

function rulesOffer({ student }: StudentContext, { ruleSet }: Reading): Offer | undefined {
  if (!ruleSet || ruleSet === student.ruleSet) return undefined;
  return {
    line: [
      `That file was made under the ${ruleSet} rules. You are on ${student.ruleSet}, and stay there unless you switch.`,
    ],
    buttons: [shortcut(`Use the ${ruleSet} rules`, "settings rules", ruleSet)],
  };
}

function store(context: StudentContext, draftId: number, areKnown: boolean): Reply | Promise<Reply> {
  return withDraft(context, draftId, async ({ content }, bytes) => {
    const reading = await readInWorker(bytes, { ...readContextOf(context), ...content });
    // Taken only now, so that of two presses one imports, and a failure leaves it to be tried again.
    const imported = transact(
      context,
      () => pendingImports.take(context, draftId) && importBundles(context, [reading.bundle], { areKnown }),
    );
    if (!imported) return CLOSED;
    const undo = imported.changeId === undefined ? [] : [undoButton(imported.changeId)];
    const reply = {
      ...say(outcomeWords(imported, true)),
      buttons: [[...undo, shortcut("What's due", "due")]],
      replaces: true,
    };
    return withOffers(reply, limitOffer(context), rulesOffer(context, reading), reminderOffer(context));
  });
}

export const importCommand: Feature = {
  ...defineCommand({
    name: "import",
    description: "Bring in marks, a syllabus or a word list",
    example: "/import",
    details: [
      "Send it with a file (in the terminal, a file's path), or paste a list after it.",
      "Marks: columns for Topic and Mark, and perhaps Out of, Date and Subject. Or a row a topic and a column a date.",
      "Syllabus: a plain, indented or numbered list. Words: lines such as huis = house.",
    ],
    file: "A spreadsheet, a list or an export",
    options: { list: { description: "Or some topics: Acids; Moles; Rates" } },
    run: (call, { list }) => begin(call, list),
  }),
  actions: [
    paste.handle((call, _, pasted) => begin(call, pasted)),
    pickDates.handle(({ context }, { draftId, dates }) => answer(context, draftId, { dates })),
    pickScale.handle(({ context }, { draftId, outOf }) => answer(context, draftId, { outOf })),
    typeScale.handle(({ context }, { draftId }, text) => answer(context, draftId, { outOf: readScale(text) })),
    confirm.handle(({ context }, { draftId, areKnown }) => store(context, draftId, areKnown === 1)),
    cancel.handle(({ context }, { draftId }) =>
      pendingImports.take(context, draftId) ? { ...say("Cancelled. Nothing was imported."), replaces: true } : CLOSED,
    ),
  ],
};
