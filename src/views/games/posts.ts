import type { Button, Line, Reply } from "../../chat/reply.js";
import { BLANK, line, say, strong } from "../../chat/reply.js";
import { groupBy, present } from "../../core/lists.js";
import type { Translator } from "../../language/translator.js";
import { findShownLabels } from "../../parsing/choices.js";
import { plainSide } from "../../parsing/sides.js";
import type { GameQuestion, GameSummary } from "../../planning/games.js";
import { FEWEST_FOR_COUNTS, findRightChoice, numberLastWait, numberWait } from "../../planning/games.js";
import { DAY_MS } from "../../scheduling/day.js";
import type { Course } from "../../study/courses/reach.js";
import type { Game } from "../../study/games/hosting.js";
import { shared } from "../buttons.js";
import { barText, namesOf, personName } from "../common.js";
import { courseName } from "../courses/changes.js";
import { placeWords } from "../groups/board.js";
import { choiceParts, inlineSide, pageOfSide, shortSide, sideLines } from "../questions/sides.js";
import { followFromGame, pickInGame, showGameResult, skipGameWait, stopGame } from "./buttons.js";

// These are what the whole group sees of a game.

const LONGEST = { prompt: 1_500, answer: 300, explanation: 600, countedChoice: 40, former: 200 };
const MOST_NAMES_A_PLACE = 10;

const followButtonOf = ({ id }: Game, t: Translator): Button =>
  shared(followFromGame.button(t.text("course.follow.button"), { gameId: id }));

/** The first button cuts short the wait before the `next` stage. */
function hostButtons(
  { id: gameId, kind }: Game,
  label: string,
  next: Pick<Game, "stage" | "position">,
  t: Translator,
): Button[] {
  const wait = numberWait(next);
  const buttons = [skipGameWait.button(label, { gameId, wait }), stopGame.button(t.text("game.stop"), { gameId })];
  return kind === "round" ? buttons.map(shared) : [];
}

export function gameStartView(game: Game, course: Course, topics: string[], t: Translator): Reply {
  const { questions, seconds } = game;
  return {
    lines: [
      t("game.start", { name: courseName(course, t), count: questions.length, seconds }),
      t("game.start.topics", { topics: namesOf({ count: topics.length, first: topics }, 4, t) }),
      BLANK,
      t("game.start.how"),
      t("game.start.counts"),
    ],
    buttons: [[followButtonOf(game, t)], hostButtons(game, t.text("game.startNow"), { stage: "ask", position: 0 }, t)],
    audience: "group",
  };
}

function promptLines(
  { kind, position, questions, skippedWait }: Game,
  { prompt }: GameQuestion,
  course: Course,
  t: Translator,
): Line[] {
  const { lines, count } = pageOfSide(sideLines(prompt), 0, LONGEST.prompt);
  // A round that is ended early drops its other questions, and "1 of 10" must not turn into "1 of 1".
  const wasCutShort = skippedWait >= numberLastWait(questions.length);
  const heading =
    kind === "daily"
      ? t("game.daily.heading", { name: courseName(course, t) })
      : wasCutShort
        ? t("game.position.cutShort", { number: position + 1 })
        : t("game.position", { number: position + 1, count: questions.length });
  return [heading, ...lines, ...(count > 1 ? [["…"]] : [])];
}

function answerLabel(question: GameQuestion): string {
  const label = findShownLabels(question.choices)?.charAt(findRightChoice(question));
  return label ? `${label}. ` : "";
}

/** The answer in a few words, with its label where the choices had them, as a picture has no other name. */
export function answerWords(question: GameQuestion, longest: number): string {
  return answerLabel(question) + shortSide(question.answer, longest);
}

function formerLines({ startedAt, questions }: Game, former: Game | undefined, t: Translator): Line[] {
  const question = former?.questions[0];
  if (!question || question.prompt === questions[0]?.prompt) return [];
  const [prompt, answer] = [shortSide(question.prompt, LONGEST.former), answerWords(question, LONGEST.former)];
  return [
    t("game.daily.former", { prompt, answer, isYesterday: String(startedAt - former.startedAt < 1.5 * DAY_MS) }),
    BLANK,
  ];
}

/** `former` is the last question of the day, whose answer goes above the new one. */
export function gameQuestionView(
  game: Game,
  question: GameQuestion,
  course: Course,
  former: Game | undefined,
  t: Translator,
): Reply {
  const { id: gameId, position, seconds, kind } = game;
  const { lines, rows } = choiceParts(question.choices, (label, choice) =>
    shared(pickInGame.button(label, { gameId, position, choice })),
  );
  return {
    lines: [
      ...formerLines(game, former, t),
      ...promptLines(game, question, course, t),
      ...lines,
      BLANK,
      kind === "daily" ? t("game.daily.how") : t("game.timer", { seconds }),
    ],
    buttons: [
      ...rows,
      kind === "daily"
        ? [followButtonOf(game, t)]
        : hostButtons(game, t.text("game.next"), { stage: "close", position }, t),
    ],
  };
}

/** With few players, the counts would show who chose what. */
function countLines(question: GameQuestion): Line[] {
  const { choices, counts = [] } = question;
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (total < FEWEST_FOR_COUNTS) return [];
  const labels = findShownLabels(choices);
  return [
    BLANK,
    ...choices.map((choice, index) => {
      const count = counts[index] ?? 0;
      const bar = barText(count / total, Math.ceil);
      const name = `${labels ? `${labels.charAt(index)}. ` : ""}${shortSide(choice, LONGEST.countedChoice)}`;
      return line`${bar} ${count} · ${name}${index === findRightChoice(question) ? " ✅" : ""}`;
    }),
  ];
}

export function gameRevealView(game: Game, question: GameQuestion, course: Course, t: Translator): Reply {
  const { explanation, answer } = question;
  const isLong = plainSide(explanation ?? "").length > LONGEST.explanation;
  const next = { stage: "ask", position: game.position + 1 } as const;
  const isLast = next.position >= game.questions.length;
  const shown = inlineSide(answer, LONGEST.answer).map((span) => (typeof span === "string" ? strong(span) : span));
  return {
    lines: [
      ...promptLines(game, question, course, t),
      BLANK,
      line`✅ ${answerLabel(question)}${shown}`,
      ...(explanation ? sideLines(`💡 ${isLong ? shortSide(explanation, LONGEST.explanation) : explanation}`) : []),
      ...countLines(question),
    ],
    buttons: [hostButtons(game, t.text("game.next"), next, t).slice(0, isLast ? 0 : 1)],
  };
}

/** `names` holds those of the best who are still on the board. */
export function gameEndView(
  game: Game,
  { playerCount, total, best }: GameSummary,
  names: Map<number, string>,
  course: Course,
  t: Translator,
): Reply {
  const name = courseName(course, t);
  if (playerCount === 0) return say(t("game.end.nobody", { name }));
  const places = groupBy(
    best.filter(({ studentId }) => names.has(studentId)),
    ({ rank }) => rank,
  );
  const placeLines = [...places].map(([rank, tied]) => {
    const first = tied.map(({ studentId }) => personName(names.get(studentId) ?? "", t));
    const rightCount = tied[0]?.rightCount;
    const who = namesOf({ count: first.length, first }, MOST_NAMES_A_PLACE, t);
    return line`${placeWords({ rank, score: 1 }, t)} ${who}${rightCount ? ` · ${rightCount}/${game.questions.length}` : ""}`;
  });
  return {
    lines: present([
      t("game.end", { name, count: playerCount }),
      placeLines.length > 0 && t("game.end.best"),
      ...placeLines,
      !!total?.rightCount && t("game.end.total", { count: total.rightCount }),
    ]),
    buttons: [
      [shared(showGameResult.button(t.text("game.result.button"), { gameId: game.id })), followButtonOf(game, t)],
    ],
  };
}
