/**
 * What a message's other words say about the figure in it. The patterns are tried in lower case and without accents, on
 * the words outside a topic's name, with one space before and after each.
 */
export interface TalkWords {
  /** It asks something, though it may have no question mark. */
  question: RegExp;
  /** The mark is wanted, expected or supposed. */
  need: RegExp;
  someoneElse: RegExp;
  /** The figure counts something that is no result. */
  otherCount: RegExp;
  /** The student speaks of a result of their own. */
  ownResult: RegExp;
  /** Of two marks, the one after this is the new one. */
  change: RegExp;
  fullMarks: RegExp;
  /** It announces a new topic, and is no part of its name. This one is tried on the message as it was typed. */
  newTopic: RegExp;
  /** It plainly corrects the last log. */
  correction: RegExp;
  /** It corrects the last log only if it says little else. */
  hesitation: RegExp;
  /** A correction is made of these words, with its topic, mark or date. Any other word may make it about something else. */
  correctionWord: RegExp;
  /** What follows this is the thing that was wrong. */
  not: RegExp;
  yes: RegExp;
  no: RegExp;
  exam: RegExp;
  /** These lead up to an exam's name or date, and are no part of its name. */
  examFiller: RegExp;
  /** The student wants the topic deleted, which stands in the pattern as §. */
  deletion: RegExp;
}

export const ENGLISH_TALK: TalkWords = {
  question: /^ (is|are|was|would|will|should|does|do|can|could|how|what|whats|what's|why|when|which|did (i|you|u)) /,
  need: / (needs?(?! to (revise|study|practi[cs]e|work|redo|go over))|needed|wants?|wanna|hop(e|ing)|aim(ing)?|target|goal|predicted|expect(ing)?|if|should|must|gotta|to (get|pass)|least|wish|would|bet|never|didn'?t get|don'?t (get|understand|know)|last (year|term|month)|used to) | (gonna|going to|will|i'?ll|next) (?=.*\d)|§ (is|are) (?!an? )\D/,
  someoneElse:
    / (he(?! \S+[ai]do )|she|they|everyone|everybody|nobody|someone|people|friends?|mates?|sister|brother|bf|gf|his|her|their|average|avg|highest|lowest|boundary|pass mark|of (the class|us)) /,
  otherCount:
    / (battery|phone|due|charge|pages?|chapters?|lessons?|episodes?|slides?|videos?|worth|weighted|counts?|sure|chance|through|left|off|attendance|progress|loading|complete|hours?|mins?|minutes?|read|watched) |% (of|done|finished) |\d (of (the|my)|done) | feel(ing)? \d/,
  ownResult:
    / (i|i'?ve|me|my|got|retook|redid|resat|dropped|didn'?t|oh|wow|scored|failed|passed|aced|smashed|nailed|bombed|flopped|managed|scraped|messed|did|only|just|finally|somehow) /,
  change: / (to|now|then|but) /,
  fullMarks: / (full marks|everything right|all correct|perfect score|no mistakes) /,
  newTopic: /^(add )?(a )?new topic[:,]? /i,
  correction:
    / (meant|i mean|typo|correction|should (be|have been|say)|make (it|that)|change (it|that)( to)?|(oops|no|sorry|wait|actually) (that|it) was( for| in| on)?|wrong topic|my bad) |^ (\d\S*|§) not (\d\S*|§) $|^ (it was )?out of \d+ $/,
  hesitation: /^ (no|nope|nah|oops|whoops|sorry|actually|wait|oh|that was|it was) | actually $/,
  correctionWord:
    /^(no|nope|nah|oops|whoops|sorry|sry|actually|wait|oh|lol|i|meant|mean|typo|correction|should|be|have|been|say|make|change|it|its|it's|that|thats|that's|was|is|to|for|in|on|a|an|the|not|instead|of|out|wrong|topic|mark|score|my|bad|got|only|just|pls|please|one)$/,
  not: / (not|instead of) /,
  yes: /^ (y|yes|yeah|yep|yup|ya|ok|okay|sure|correct|please|yes please) $/,
  no: /^ (n|no|nope|nah|no thanks) $/,
  exam: / (exams?|tests?|mocks?|finals?|midterms?|papers?|prelims?|boards|gcses|quiz|assessment) /,
  examFiller:
    /^(i|i'?ve|we|have|got|a|an|my|our|the|is|are|on|for|starts?|starting|begins?|exams?|tests?|there'?s|coming|up|btw|so)$/,
  deletion:
    /^ (?:(?:can|could|will) (?:you|u) |please |pls )?(?:delete|remove|get rid of) (?:the )?(?:topic )?§(?: please| pls)? $/,
};
