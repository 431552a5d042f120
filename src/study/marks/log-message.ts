import { present } from "../../core/lists.js";
import { attempt, Refusal, unlessRefused } from "../../core/refusal.js";
import { tidy } from "../../core/text.js";
import { dateInEnglish } from "../../parsing/date-words.js";
import { findLanguage } from "../../parsing/glossary.js";
import { CHAT, FILLERS, PREPOSITIONS, sentenceOf, TESTS, VERBS } from "../../parsing/log-sentence.js";
import { isRatingName } from "../../parsing/marks.js";
import type { Talk } from "../../parsing/talk.js";
import { countsNextWord, hasReasonToDoubt, readTalk } from "../../parsing/talk.js";
import { ENGLISH_TALK } from "../../parsing/talk-words.js";
import type { StudentContext } from "../core/context.js";
import { topicsNamed } from "../syllabus/find.js";
import { findTopicMeant, findTopicSpelt } from "../syllabus/meant.js";
import { readCorrection } from "./log-correction.js";
import type { LogItem } from "./log-items.js";
import { lineContextOf, plainPieces, readPieces } from "./log-items.js";
import { readLogOrPaper, readSurePaper } from "./paper-items.js";

// A topic that the student has is trusted unless the message gives a reason to doubt it. A new name is doubted unless it
// is short and plain.

const LONGEST_TALK = 300;
const MOST_NAME_WORDS = { plain: 4, withCapitals: 8 };
/** A new name with a percentage below this is likelier a battery than a test. */
const LOWEST_LIKELY_PERCENT = 20;

export function readOwnTalk(context: StudentContext, text: string): Talk {
  const lineContext = lineContextOf(context);
  return readTalk(text, lineContext, (typed) =>
    lineContext.isExistingName(typed) ? typed : findTopicSpelt(context, typed)?.name,
  );
}

/** A list of marks may be pasted from a formatted page. On a single line, these signs belong to a name. */
const MARKDOWN = /^#{1,6} |\*\*(\S[^*\n]*)\*\*/gm;

const isKnown = (context: StudentContext, { text }: LogItem): boolean =>
  text !== "" && (topicsNamed(context, text).length > 0 || findTopicMeant(context, text) !== undefined);

/** What a message asks to have logged, which is nothing where it is chat. After `/log`, `isCommand`, it is never chat. */
export function readLogMessage(context: StudentContext, typed: string, isCommand: boolean): LogItem[] {
  const plain = plainPieces(context, typed);
  if (plain) return [readPieces(context, plain)];
  const text = (typed.includes("\n") ? typed.replace(MARKDOWN, "$1") : typed)
    .replace(ENGLISH_TALK.newTopic, "")
    .replace(findLanguage(context.student.language)?.talk.newTopic ?? "", "");
  const paper = readSurePaper(context, text);
  if (paper) return [paper];
  if (text.length > LONGEST_TALK || /\n|->|→/.test(text.trim()))
    return doubtNewNames(context, readLogOrPaper(context, text), isCommand);
  const talk = readOwnTalk(context, tidy(text));
  const correction = readCorrection(context, talk);
  if (correction) return [correction];
  const read = attempt(() => readLogOrPaper(context, text));
  const isDoubted = hasReasonToDoubt(talk);
  if (read instanceof Refusal) {
    if (talk.topics.length > 0 && talk.marks.length === 1 && hasRatedScore(talk))
      return pairUp(context, talk, isDoubted);
    if (
      isCommand ||
      (!isDoubted &&
        talk.unknown.length <= 1 &&
        /\d|\bgrade\b/.test(text) &&
        talk.topics.length + talk.marks.length > 0)
    )
      throw read;
    return pairUp(context, talk, isDoubted);
  }
  const counted = talk.sentence.marks.filter(
    (mark) => /^\d+$/.test(mark.text) && countsNextWord(talk.sentence, mark, talk.topics),
  );
  const isCount = ({ mark }: LogItem): boolean =>
    mark?.kind === "number" && counted.some((each) => Number(each.text) === mark.value);
  const isWhole = (item: LogItem): boolean =>
    item.mark !== undefined &&
    !item.leftover &&
    !isCount(item) &&
    !(item.mark.kind === "quality" && hasRatedScore(talk));
  if (read.every((item) => isWhole(item) && isKnown(context, item)))
    return isDoubted && !isCommand ? read.map(unsure) : read;
  const [only, another] = read;
  const isNameAndMark = (item: LogItem): boolean =>
    isWhole(item) && (isKnown(context, item) || isPlainName(context, item, isCommand));
  const isList = another !== undefined && read.every(isNameAndMark) && (isCommand || !isDoubted);
  if (isList || (only && !another && isNameAndMark(only) && mayBeLongerName(talk, only) && (isCommand || !isDoubted)))
    return doubtNewNames(
      context,
      read.map((item) => ({ ...item, isUnsure: !isCommand && !isKnown(context, item) && isMarkFirst(talk) })),
      isCommand,
    );
  const paired = pairUp(context, talk, isDoubted);
  if (paired.length > 0 && (talk.topics.length > 0 || !isCommand)) return paired;
  if (isCommand) return doubtNewNames(context, read, true);
  if (!only || another || isDoubted) return [];
  // These lead only to a question: `got 14/20`, `revised optics`, or a topic's name alone.
  const asksForMore = only.text
    ? (!only.mark || isCount(only)) && (only.isStudied || isKnown(context, only))
    : isWhole(only) && only.mark?.kind !== "quality";
  return asksForMore ? [only.text ? { ...only, mark: undefined, wholeName: undefined } : only] : [];
}

/** In `moles was hard, 4/10` the figure is the mark, though a date could be written so. */
function hasRatedScore({ marks: [score], sentence: { words, marks } }: Talk): boolean {
  const isRated = marks.some(({ text, end }) => isRatingName(text) && end <= (score?.start ?? 0));
  return (
    isRated &&
    /^\d+\/\d+$/.test(score?.text ?? "") &&
    !/^(on|el|dia)$/.test(words[(score?.start ?? 0) - 1]?.plain ?? "")
  );
}

const unsure = (item: LogItem): LogItem => ({ ...item, isUnsure: true });

function doubtNewNames(context: StudentContext, items: LogItem[], isCommand: boolean): LogItem[] {
  const doubted = items.map((item) => {
    const isSure =
      !item.leftover &&
      (item.text === "" ||
        item.topicId !== undefined ||
        isKnown(context, item) ||
        isPlainName(context, item, isCommand));
    return isSure ? item : unsure(item);
  });
  return isCommand || doubted.some(({ mark }) => mark) ? doubted : [];
}

/** It is short, and holds no word of speech. After `/log` it need only hold no other mark and no chat. */
function isPlainName(context: StudentContext, { text, mark, longer }: LogItem, isCommand: boolean): boolean {
  const name = text.slice(text.lastIndexOf(">") + 1).trim();
  const { words, marks } = sentenceOf(name, {
    ...lineContextOf(context),
    isOtherLanguage: context.speaksOtherLanguage,
  });
  // The I of `World War I` is a numeral.
  const isChat = words.some(({ sense }, index) => CHAT.has(sense) && (sense !== "i" || index === 0));
  if (!name || isChat || marks.some(({ start, isCertain }) => isCertain && start > 0)) return false;
  if (isCommand || text.includes(">")) return !REMARK.test(name);
  const isSpeech = words.some(
    ({ sense }, index) =>
      SPEECH.test(sense) || (index > 0 && index === words.length - 1 && LINKS.test(sense) && !/\p{Lu}$/u.test(name)),
  );
  const isTitle = /^\P{Ll}*\p{Lu}.* \P{Ll}/u.test(name);
  const isLowPercent =
    mark?.kind === "percent" && (mark.percent < LOWEST_LIKELY_PERCENT || (words.length > 2 && !isTitle));
  // `10/10` and `100%` are how people praise a film or a pizza.
  const isPraise =
    !isTitle &&
    (mark?.kind === "percent"
      ? mark.percent === 100
      : mark?.kind === "score" && mark.score === 10 && mark.outOf === 10);
  return (
    !isSpeech &&
    !isPraise &&
    !/, | é( |$)/.test(name) &&
    !isLowPercent &&
    words.length <= MOST_NAME_WORDS[isTitle ? "withCapitals" : "plain"] &&
    (mark?.kind !== "quality" || longer !== undefined || words.length < 3)
  );
}

const SPEECH =
  /^(my|your|our|me|you|u|it|its|it's|thats|that's|this|that|is|was|are|were|am|has|have|had|so|just|only|not|no|dont|don't|like|about|still|really|very|oh|another)$/;
const REMARK = /^(my (friend|mate|teacher|tutor)s?|class (avg|average|mean))$| (was|is) an? \S+$/i;
const LINKS = /^(on|in|at|to|for|of|with|its|the|and|a)$/;

/** `50% off` and `10/10 would recommend` begin with a figure, and have no verb or capital to show that a name follows. */
function isMarkFirst({ sentence: { words, marks, text }, says }: Talk): boolean {
  const [mark] = marks;
  const rest = text.slice(words[mark?.end ?? 0]?.start ?? text.length);
  const isLeading = words.slice(0, mark?.start).every(({ sense }) => FILLERS.has(sense));
  const isScoreInTopic = mark?.text.includes("/") && PREPOSITIONS.has(words[mark.end]?.sense ?? "");
  return (
    isLeading &&
    !isScoreInTopic &&
    /\p{L}/u.test(rest) &&
    !/\p{Lu}/u.test(rest) &&
    !words.some(({ sense }) => VERBS.has(sense) || TESTS.has(sense)) &&
    !says("fullMarks")
  );
}

/** `standing waves 14/20` is a name of its own, where `failed waves 3/20` and `waves essay 14/20` are talk. */
function mayBeLongerName({ topics, sentence: { words }, unknown, says }: Talk, { text }: LogItem): boolean {
  const [topic] = topics;
  if (!topic || text.includes(">")) return true;
  const isBefore = unknown.some(({ end }) => end === topic.start);
  const isJoined =
    unknown.some(({ start }) => start === topic.end + 1) && /^(and|&|of|its)$/.test(words[topic.end]?.sense ?? "");
  const isNumbered = /^\d+$/.test(words[topic.end]?.plain ?? "") && /\d$/.test(text);
  return (
    (isBefore || isJoined || isNumbered) &&
    (/^\p{Lu}{2,} \P{Lu}/u.test(text) || !says("ownResult", { start: Math.max(topic.start - 1, 0), end: topic.start }))
  );
}

/** Gives each of the student's topics in a message its mark, and guesses where that is not plain. */
function pairUp(context: StudentContext, talk: Talk, isDoubted: boolean): LogItem[] {
  const { topics, marks, date, unknown, says, sentence } = talk;
  const [first, second] = marks;
  const isOwnResult = says("ownResult") || says("fullMarks");
  const build = (topic: string, mark: string, isUnsure: boolean): LogItem[] =>
    present([unlessRefused(() => ({ ...readPieces(context, { topic, mark, date }), isUnsure }))]);
  if (!first) {
    const isRated = sentence.marks.some(({ text }) => isRatingName(text));
    return topics[0] && topics.length === 1 && isRated && !isDoubted ? build(topics[0].text, "", false) : [];
  }
  const isChange = second && says("change", { start: first.end, end: second.start }) && !says("someoneElse");
  const likeliest = (isChange ? second : first).text;
  if (!topics[0]) {
    const name =
      unknown
        .filter(({ start }) => /^(on|in|for|its|about|my|the)$/.test(sentence.words[start - 1]?.sense ?? ""))
        .at(0) ?? unknown[0];
    const speaksOfTest = sentence.words.some(({ sense }) => VERBS.has(sense) || TESTS.has(sense));
    return name &&
      name.end - name.start <= MOST_NAME_WORDS.plain &&
      !isDoubted &&
      (speaksOfTest || (name.start === 0 && !says("ownResult")))
      ? build(name.text, likeliest, true)
      : [];
  }
  if (says("otherCount") && !sentence.words.some(({ sense }) => VERBS.has(sense))) return [];
  // A weekday in loose talk may as well be that of the next test.
  const isDateLoose = date !== "" && unknown.length > 0 && !/today|yesterday|last|ago|night/.test(dateInEnglish(date));
  const isPartOfTotal = /\d (skipped|blank|unattempted|unanswered)/i.test(sentence.text);
  // A first word may be somebody's name, but hardly in `bruh 6/25 on waves`.
  const isExclaimed =
    first.start === 1 &&
    topics[0].start === first.end + 1 &&
    PREPOSITIONS.has(sentence.words[first.end]?.sense ?? "") &&
    /^\p{Ll}+(?<!ed|ing) /u.test(sentence.text);
  const mayNameSomeone = unknown[0]?.start === 0 && !isOwnResult && !isExclaimed;
  const isUnsure = isDoubted || isDateLoose || isPartOfTotal || mayNameSomeone;
  const names = [...new Set(topics.map(({ text }) => text))];
  if (names.length === marks.length)
    return names.flatMap((name, index) => build(name, marks[index]?.text ?? "", isUnsure));
  return build(topics[0].text, likeliest, true);
}
