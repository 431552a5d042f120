import { present } from "../core/lists.js";
import { withoutAccents } from "../core/text.js";
import type { LineContext, Sentence } from "./log-sentence.js";
import { asFiller, FILLERS, sentenceOf, TESTS, typedText } from "./log-sentence.js";
import type { Stretch } from "./log-words.js";
import { plainText } from "./log-words.js";
import { inEnglish } from "./marks.js";
import type { TalkWords } from "./talk-words.js";
import { ENGLISH_TALK } from "./talk-words.js";
import { ENGLISH_WORDS as WORDS, wordsOf } from "./vocabulary.js";

// The line reader needs to know every word. This reader finds the topics and marks in any message, and then asks whether
// the rest of it gives a reason to doubt them.

export interface Mention extends Stretch {
  text: string;
}

export interface Talk {
  sentence: Sentence;
  topics: Mention[];
  marks: Mention[];
  /** It is empty where the message names no day. */
  date: string;
  /** These are the runs of words that are no topic, mark, date or filler. */
  unknown: Mention[];
  /** Whether the words outside the topics match that pattern, in English or in the student's language. */
  says: (kind: keyof TalkWords, within?: Stretch) => boolean;
}

const MOST_NAME_WORDS = 7;
const MOST_DATE_WORDS = 5;
/** A verb such as "got" shows a bare number this near after it to be a mark. */
const VERB_REACH = 4;

const overlaps = (one: Stretch, other: Stretch): boolean => one.start < other.end && other.start < one.end;
const GOT = new Set(wordsOf(WORDS.gotWords));

/** The longest at each place, from the left. */
function scan(
  count: number,
  longest: number,
  taken: readonly Stretch[],
  read: (stretch: Stretch) => string | undefined,
): Mention[] {
  const found: Mention[] = [];
  for (let start = 0; start < count; start++) {
    for (let end = Math.min(start + longest, count); end > start; end--) {
      const text = taken.some((other) => overlaps(other, { start, end })) ? undefined : read({ start, end });
      if (!text) continue;
      found.push({ start, end, text });
      start = end - 1;
      break;
    }
  }
  return found;
}

/** `findName` gives the name of the student's topic that a text stands for. */
export function readTalk(text: string, context: LineContext, findName: (text: string) => string | undefined): Talk {
  const sentence = sentenceOf(text, { ...context, isOtherLanguage: context.language !== undefined });
  const { words } = sentence;
  const isFiller = (index: number): boolean => FILLERS.has(words[index]?.sense ?? "");
  const certain = sentence.marks.filter(({ isCertain }) => isCertain);
  const topics = scan(words.length, MOST_NAME_WORDS, certain, (stretch) => {
    const typed = plainText(words, stretch).trim();
    const isOnlyFiller = words.slice(stretch.start, stretch.end).every((_, place) => isFiller(stretch.start + place));
    return words[stretch.start]?.plain &&
      words[stretch.end - 1]?.plain &&
      (!isOnlyFiller || context.isExistingName(typed))
      ? findName(typed)
      : undefined;
  });
  const says: Talk["says"] = (kind, within = { start: 0, end: words.length }) => {
    const outside = words.map(({ plain }, start) =>
      topics.some((topic) => overlaps(topic, { start, end: start + 1 })) ? "§" : plain,
    );
    const plain = ` ${withoutAccents(outside.slice(within.start, within.end).filter(Boolean).join(" "))} `;
    return present([ENGLISH_TALK, context.language?.talk]).some((own) => own[kind].test(plain));
  };
  const marks = findMarks(sentence, topics, says);
  const dates = scan(words.length, MOST_DATE_WORDS, [...topics, ...marks], (stretch) => {
    const date = asFiller(sentence, stretch)?.date;
    return date === plainText(words, stretch) ? date : undefined;
  });
  const known = [...topics, ...marks, ...dates];
  const unknown = scan(words.length, words.length, known, (stretch) =>
    words.slice(stretch.start, stretch.end).some((_, place) => isFiller(stretch.start + place))
      ? undefined
      : typedText(sentence, stretch),
  );
  return { sentence, topics, marks, date: dates[0]?.text ?? "", unknown, says };
}

/** Whether a bare number counts the thing that follows it, as in `hice 5 ejercicios`. */
export function countsNextWord({ words }: Sentence, { end }: Stretch, topics: readonly Stretch[]): boolean {
  const next = words[end];
  const isTopicNext = topics.some(({ start }) => start === end);
  return (
    next !== undefined &&
    !isTopicNext &&
    (TESTS.has(next.sense) || /^\p{L}{4,}(s|ы|и|ов|ей|ий|ач|ия|оса|ера|ста|ачи)$/u.test(next.plain))
  );
}

const followsVerb = ({ words }: Sentence, { start }: Stretch): boolean =>
  words.slice(Math.max(start - VERB_REACH, 0), start).some(({ sense }) => GOT.has(sense));

function findMarks(sentence: Sentence, topics: Mention[], says: Talk["says"]): Mention[] {
  const { words, isGradeName, text } = sentence;
  const isAfterVerb = (stretch: Stretch): boolean => followsVerb(sentence, stretch);
  const free = sentence.marks.filter((mark) => !topics.some((topic) => overlaps(topic, mark)));
  const numbers = free.filter((mark) => /^\d+$/.test(mark.text));
  const [total, right] = numbers;
  // `did 10 questions and got 6`.
  if (
    total &&
    right &&
    free.length === 2 &&
    countsNextWord(sentence, total, topics) &&
    isAfterVerb(right) &&
    !countsNextWord(sentence, right, topics) &&
    !/wrong/.test(text)
  )
    return [{ ...right, text: `${right.text}/${total.text}` }];
  const [topic] = topics;
  const isTopicsOnlyNumber = ({ start, end }: Stretch): boolean =>
    topic !== undefined &&
    free.length === 1 &&
    (topic.start === end + 1
      ? /^(on|in)$/.test(words[end]?.sense ?? "")
      : topic.end === start &&
        end === words.length &&
        words.slice(0, topic.start).every(({ sense }) => FILLERS.has(sense)));
  const found = free.filter((mark) => {
    const [score = 0, outOf = Infinity] = /^[\d.,]+\/\d+$/.test(mark.text)
      ? mark.text.replace(",", ".").split("/").map(Number)
      : [];
    if (mark.isCertain) return score <= outOf;
    return (
      /\d/.test(inEnglish(mark.text)) &&
      (isAfterVerb(mark) || / /.test(mark.text) || isTopicsOnlyNumber(mark)) &&
      !countsNextWord(sentence, mark, topics)
    );
  });
  const grades = scan(words.length, 1, [...topics, ...free], (stretch) => {
    const word = words[stretch.start]?.plain ?? "";
    const isWritten =
      word.length > 3 || (isAfterVerb(stretch) && /^(an?|grade)$/.test(words[stretch.start - 1]?.plain ?? ""));
    return isWritten && isGradeName(word) ? word : undefined;
  });
  const spoken = found.length > 0 ? found : grades;
  return spoken.length === 0 && says("fullMarks") ? [{ start: words.length, end: words.length, text: "100%" }] : spoken;
}

/** The message asks something, states a need, is about someone else, or counts something that is no result. */
export function hasReasonToDoubt({ sentence, says, unknown, topics, marks }: Talk): boolean {
  const { words, text } = sentence;
  const [mark, another] = marks;
  // What follows `got 14/20` is a remark on a result, whoever or whatever it speaks of.
  const lead = mark && !another && followsVerb(sentence, mark) ? { start: 0, end: mark.end } : undefined;
  const isOthersVerb = ({ end, text: subject }: Mention): boolean => {
    const verb = words.slice(end, end + 2).find(({ sense }) => !/^(only|just)$/.test(sense));
    return (
      GOT.has(verb?.sense ?? "") &&
      !/(ly|back|mente|somehow)$/.test(subject) &&
      // The Spanish and Portuguese verbs that are listed are all in the first person.
      (verb?.plain === verb?.sense || sentence.language?.locale === "ru") &&
      !/[,.!]$/.test(text.slice(0, words[end - 1]?.end)) &&
      !topics.some((topic) => topic.end === end - 1)
    );
  };
  return (
    /[?¿]/.test(text) ||
    says("question") ||
    says("need", lead) ||
    says("someoneElse", lead) ||
    says("otherCount") ||
    unknown.some(isOthersVerb)
  );
}
