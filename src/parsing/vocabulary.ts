/**
 * The English words that a log line may hold besides its topic, mark and date. Each list is separated by
 * spaces, in lower case, with `_` for a space inside a phrase. The other languages are in `languages/`.
 */
export interface Vocabulary {
  /** Between a score and its total. */
  outOf: string;
  percent: string;
  grade: string;
  correct: string;
  wrong: string;
  /** Before a score, they show that it counts the wrong answers. */
  missed: string;
  /** Forgot, Hard, Good and Easy. */
  ratings: readonly [string, string, string, string];
  /** They say that a mark follows, and no topic's name begins or ends with one. */
  gotWords: string;
  /** They say that a topic was worked on. */
  studiedWords: string;
  /** They may say the same, or begin a name: `Finished goods`. */
  doubtfulVerbs: string;
  /** They carry nothing, though a real name may begin or end with one: `The Cold War`, `In vitro`. */
  smallWords: string;
  /** They may come between a mark and its topic. */
  prepositions: string;
  /** They may follow such a word. */
  determiners: string;
  /** A kind of test, which may be part of a real name: `Flame test`. */
  testWords: string;
  /** They never stand in a topic's name, so a new name that holds one is a sentence misread. */
  chatWords: string;
  /** Between two topics' marks. */
  joiners: string;
  /** `Q3b`, at the start of a part of a paper. */
  questionLabels: RegExp;
  /** The name of a past paper or a mock. `Paper chromatography` is none. */
  paperNames: RegExp;
  /** A sitting in a question bank, which mixes topics as a paper does. */
  blockNames: RegExp;
  /** A paper's name only if its subject or its total says so too, as `Litmus paper` is a topic. */
  doubtfulPaperNames: RegExp;
  /** Every date in words holds one of these, which spares the date reader most text. */
  dateWords: RegExp;
  /** Dates that no name would hold. */
  plainDates: RegExp;
  /** Words that show a text to be meant as a date, even one that cannot be read. */
  dateHints: RegExp;
  /** A message that stands for a command. The groups `name` and `text` make the command's text. */
  intents: readonly (readonly [pattern: RegExp, command: string])[];
  /** Takes back a question that is open. */
  cancel: RegExp;
  /** Matches thanks or an OK, given as words that each end in a space. */
  acknowledgement: RegExp;
  /** Matches "later" or "not now", given in the same way. */
  postponement: RegExp;
}

export const ENGLISH_WORDS: Vocabulary = {
  outOf: "out_of outta of over",
  percent: "percent per_cent pct",
  grade: "grade",
  correct: "correct right",
  wrong: "wrong incorrect",
  missed: "missed lost",
  ratings: ["forgot", "hard", "good", "easy"],
  gotWords: "got scored",
  studiedWords: "revised studied practised practiced did took sat",
  doubtfulVerbs: "reviewed done finished",
  smallWords:
    "a an the my our this that it its it's was is were went felt found me have had get score mark marks points result results only just so very really pretty quite super bit again and but then now earlier morning afternoon evening tonight with log add no",
  prepositions: "in on for at from about",
  determiners: "my our the",
  testWords:
    "test tests quiz exam homework hw assessment revision review questions practice worksheet retest retake resit flashcards topic",
  chatWords:
    "i i've ive im i'm we lol lmao omg ugh yay tbh btw ok okay hi hey please pls thanks finally haha actually oops sorry meant idk nope",
  joiners: "and & then plus also",
  questionLabels: /^(q(uestion)? ?\d+ ?(\(?[a-z]{1,3}\)?(?= |$))?|\d{1,2}\(?[a-z]\)?(?= |$)|\d{1,2}$)[ :.-]*/i,
  paperNames:
    /\b(papers? ?(#|no\.? ?)?(\d+[a-z]?|[a-d]|i{1,3}|one|two|three)\b|(mocks?|prelims?|pyqs?)( ?#?\d+| (tests?|exams?|papers?))?$|mock (tests?|exams?|papers?|\d+)\b|(past|practice|exam|sample|specimen|model|question|full|(19|20)\d\d) papers?\b|(19|20)\d\d\b.{0,30}\bp\d\b)/i,
  blockNames: /\b(uworld|amboss|qbank|kaplan|anking|passmed|quesmed|marrow|block ?#?\d+)\b/i,
  doubtfulPaperNames: /\b(papers?|exam|final|midterm)$/i,
  dateWords:
    /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun|tom|tmr|ago|week)|day|night|^(on )?[\d./-]+$/,
  plainDates: /^(today|yesterday|last \S+|on .+|.+ ago)$/i,
  dateHints: /\d|\b(tom+or+ow|tmrw?|yest\w*|ago|last|next|week|month|(mon|tues|wednes|thurs|fri|satur|sun)day)\b/i,
  intents: [
    [/^(help|help me|commands|menu|what can you do|how does (?:this|it) work)$/i, "help"],
    [/^(due|today|to ?do|what(?:'s| is|s) (?:due|next)(?: today)?)$/i, "due"],
    [
      /^what (?:should|do|shall|can) i (?:have to |need to )?(?:study|revise|review|do|learn)(?: today| now| next)?$/i,
      "due",
    ],
    [/^what to (?:study|revise)(?: today)?$/i, "due"],
    [/^(stop|unsubscribe|stop (?:the |my )?reminders?|stop (?:reminding|messaging|texting) me)$/i, "remind off"],
    [/^(review|start review|let'?s (?:go|revise|review)|quiz me|test me)$/i, "review"],
    [
      /^(?:(?:i )?(?:only |just )?(?:have|got|'ve got|have got) )?(?:only |just )?(?:5|five) ?min(?:ute)?s?$|^(?:quick|short) (?:round|review)$/i,
      "review short",
    ],
    [/^(?:quiz|(?:quiz|test) me on (?<text>.+))$/i, "quiz"],
    [
      /^(?:(?:can (?:i see|(?:you|u) show me)|show(?: me)?|see|check) )?(?:my )?(?:stats|statistics|progress)$|^how am i doing$/i,
      "stats",
    ],
    [
      /^(?:(?:what|which)(?: are|'s| is|s)? |show(?: me)? )?(?:my )?(?:weak(?:est)?|worst) (?:topics?|areas?|spots?)$|^what am i (?:worst|bad|weakest) at$/i,
      "stats",
    ],
    [/^how(?: am i doing|'?s my progress) (?:in|on|with|at) (?<text>.+)$/i, "stats"],
    [
      /^(?:(?:my )?(?:grades?|level)|what(?:'s| is|s) my (?:grade|level)|what (?:grade|level) am i(?: working)?(?: at| on)?)$/i,
      "stats grades",
    ],
    [/^(plan|(?:show )?my plan)$/i, "plan"],
    [/^(topics|(?:show )?my topics|list|(?:what|how many) topics do i have)$/i, "topics"],
    [/^(settings)$/i, "settings"],
    [
      /^(?:(?:wait|oops|no|sorry|actually|can (?:you|u)),? )*(?:undo(?: that| it| this| last)?|(?:delete|remove|scrap|cancel) (?:that|the last one))$/i,
      "undo",
    ],
    [/^(start)$/i, "start"],
    [/^(?:hi,? )?i(?:'?m| am) a (?:\w+ )?(?:teacher|tutor)$|^i teach\b.{0,30}$/i, "start teaching"],
    [/^remind me (?:at |every ?day at )(?<text>.+)$/i, "remind at"],
    [/^(?:my|the|our) (?<name>.{0,100}?) ?(?:exam|test|final)s? (?:is|are|starts?) (?:on )?(?<text>.+)$/i, "exam add"],
    [/^i(?: have|'ve got| have got) (?:an? |my )?(?<name>.{0,100}?) ?(?:exam|test) (?:on )?(?<text>.+)$/i, "exam add"],
  ],
  cancel: /^(cancel|stop|never ?mind|nvm|forget it)$/i,
  postponement:
    /^((ok|okay|no|sorry|thanks|maybe|please|pls|remind me|ask me|(i ll|ill|will) do it) )*(later( on| today)?|not (right )?now|not today|snooze|busy|tonight|tomorrow|in (an|1) hour|in \d+ ?(mins?|minutes|hours)|in a (bit|while)) ((please|pls|thanks|sorry) )*$/i,
  acknowledgement:
    /^((ok|okay|kk|alright|got it|will do|noted|(thanks|thank you|thank u|thx|ty|cheers)( a lot| (so|very) much)?( bot)?|(cool|great|nice)(?= th)) ){1,3}$/i,
};

export function wordsOf(list: string): string[] {
  return (list.match(/\S+/g) ?? []).map((word) => word.replaceAll("_", " "));
}
