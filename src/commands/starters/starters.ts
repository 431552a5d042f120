import { readFile as readBytes } from "node:fs/promises";
import type { Reply } from "../../chat/reply.js";
import { replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { arrange } from "../../formats/import/arrange.js";
import { readFile } from "../../formats/import/read.js";
import { readContextOf } from "../../formats/import/reading.js";
import { readGradeTable } from "../../parsing/grade-table.js";
import type { NamedStarters, StarterLevel } from "../../parsing/starter-names.js";
import { findNamedStarters, findStudiedStarters, listChosen } from "../../parsing/starter-names.js";
import type { ListedTopic } from "../../planning/course.js";
import type { Bundle } from "../../study/import/bundle.js";
import { keepPendingFile } from "../../study/import/pending.js";
import { importStarters } from "../../study/import/starters.js";
import { adviceFor } from "../../study/today/advice.js";
import { findAdded } from "../../study/topics/add.js";
import { outdatedView } from "../../views/common.js";
import { importedView } from "../../views/import/steps.js";
import { outcomeWords } from "../../views/import/summary.js";
import { afterAddingView, ownCourseButton, ownListButtons } from "../../views/start.js";
import type { StarterUse } from "../../views/starters.js";
import { addStarters, showLevel, subjectsView, whichLevelView } from "../../views/starters.js";
import { listTopicsOf } from "../courses/topic-list.js";
import type { Command, CommandCall, Handler } from "../define.js";
import { defineCommand, onPress, withWork } from "../define.js";
import { showParts } from "../import/preview.js";
import { listLevels } from "./catalogue.js";

const levelsFor = ({ operator, t }: CommandCall): StarterLevel[] => listLevels(operator, t.language);

export const listOwnLevels = (call: CommandCall): { level: StarterLevel }[] =>
  levelsFor(call).flatMap((level) => (level.isInLanguage ? { level } : []));

function showSubjects(
  call: CommandCall,
  { level, chosen }: Omit<NamedStarters, "isLevelNamed">,
  use: StarterUse,
  page = 0,
): Reply {
  const { t } = call;
  const ways = use === "start" ? ownListButtons(t) : use === "course" ? [ownCourseButton(call.request, t)] : [];
  return subjectsView(level, { use, chosen }, page, ways, t);
}

/** Undefined unless the text says which level and subjects someone studies. */
export function offerStarters(call: CommandCall, text: string, use: StarterUse = "topics"): Reply | undefined {
  const studied = findStudiedStarters(levelsFor(call), text);
  return studied && showSubjects(call, studied, use);
}

async function readStarter(
  { context }: CommandCall,
  { name, path }: StarterLevel["subjects"][number],
): Promise<Bundle> {
  const { bundle, rows } = await readFile(await readBytes(path), readContextOf(context));
  if (rows?.bad[0]) throw new Refusal(message("file.placeAndCause", rows.bad[0]));
  return arrange(bundle, { starter: name, subject: name }).bundle;
}

async function previewStarter(
  call: CommandCall,
  level: StarterLevel,
  { name, path }: StarterLevel["subjects"][number],
): Promise<Reply> {
  const draftId = await keepPendingFile(call.context, await readBytes(path), {
    isText: true,
    starter: `${level.name} ${name}`,
    subject: name,
  });
  return showParts(call, draftId, 0);
}

async function add(call: CommandCall, level: StarterLevel, chosen: number, use: StarterUse): Promise<Reply> {
  const { context, t } = call;
  const subjects = listChosen(level, chosen);
  if (subjects[0] && subjects.length === 1 && use === "topics") return previewStarter(call, level, subjects[0]);
  const bundles = await Promise.all(subjects.map((subject) => readStarter(call, subject)));
  const imported = importStarters(context, bundles, use === "start" ? readGradeTable(level.name) : undefined);
  const added = findAdded(context, imported.newTopics + imported.newCards);
  const note = imported.newQuestions > 0 ? [t("starter.modelWritten")] : [];
  const reply =
    use === "start"
      ? afterAddingView(outcomeWords(imported, true, t), true, added.firstId, context.today, t)
      : importedView({ imported, added, advice: adviceFor(context), ruleSet: context.student.ruleSet }, t);
  return { ...reply, lines: reply.lines.toSpliced(1, 0, ...note) };
}

/** The topics and questions of the one starter that a course's name stands for, if there is one. */
export async function readNamedStarter(call: CommandCall, name: string): Promise<ListedTopic[]> {
  const { level, chosen = 0 } = findStudiedStarters(levelsFor(call), name) ?? {};
  const [subject, another] = level ? listChosen(level, chosen) : [];
  return subject && !another ? listTopicsOf(await readStarter(call, subject), false) : [];
}

export const starterCommand: Command = defineCommand({
  name: "starter",
  description: message("starter.description"),
  example: message("starter.example"),
  work: "heavy",
  options: { name: { description: message("starter.option") } },
  run: (call, { name }) => {
    const found = findNamedStarters(levelsFor(call), name);
    const [first, another] = found.some(({ level }) => level.isInLanguage)
      ? found.filter(({ level }) => level.isInLanguage)
      : found;
    if (!first) return whichLevelView(listOwnLevels(call), name, call.t);
    if (another) return whichLevelView(found, "", call.t);
    const [subject, second] = listChosen(first.level, first.chosen);
    return subject && !second ? previewStarter(call, first.level, subject) : showSubjects(call, first, "topics");
  },
});

function withLevel(
  call: CommandCall,
  key: string,
  reply: (level: StarterLevel) => Reply | Promise<Reply>,
): Reply | Promise<Reply> {
  const level = levelsFor(call).find((each) => each.key === key);
  return level ? reply(level) : outdatedView(call.t);
}

export const starterActions: readonly Handler[] = [
  ...withWork("light", [
    onPress(showLevel, (call, { levelKey, chosen, use, page }) =>
      withLevel(call, levelKey, (level) => replacing(showSubjects(call, { level, chosen }, use, page))),
    ),
  ]),
  ...withWork("heavy", [
    onPress(addStarters, (call, { levelKey, chosen, use }) =>
      withLevel(call, levelKey, (level) => add(call, level, chosen, use)),
    ),
  ]),
];

export function findChosenStarter(call: CommandCall, key: string, chosen: number): string | undefined {
  const level = levelsFor(call).find((each) => each.key === key);
  const [subject] = level ? listChosen(level, chosen) : [];
  return level && subject && `${level.name} ${subject.name}`;
}
