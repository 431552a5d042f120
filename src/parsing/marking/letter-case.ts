const ELEMENTS = new Set(
  `h he li be b c n o f ne na mg al si p s cl ar k ca sc ti v cr mn fe co ni cu zn ga ge as se br kr rb sr y zr nb mo tc ru
  rh pd ag cd in sn sb te i xe cs ba la ce pr nd pm sm eu gd tb dy ho er tm yb lu hf ta w re os ir pt au hg tl pb bi po at
  rn fr ra ac th pa u np pu am cm bk cf es fm md no lr`.split(/\s+/),
);

const GENOTYPE = /^(?:([a-z])\1)+$|^X[a-z]X[a-z]$|^X[a-z]Y$/i;
const NO_UNIT = /^(bc|ad|ce|am|pm|st|nd|rd|th|ac|dc)$/i;
const LONGEST_FORMULA = 12;

/** In how many ways the letters are a row of elements' symbols. */
function countFormulas(letters: string): number {
  if (letters === "") return 1;
  return [1, 2]
    .filter((length) => length <= letters.length && ELEMENTS.has(letters.slice(0, length)))
    .reduce((sum, length) => sum + countFormulas(letters.slice(length)), 0);
}

/** Whether the same letters in another case could mean something else: Co and CO, mW and MW, Tt and TT, g and G. */
function isSymbol(word: string, before: string, isAmongWords: boolean): boolean {
  if (!/^[A-Za-zΑ-ω]+$/.test(word)) return false;
  const isUnit = /(^|[^\p{L}\d])[\d.,]*\d ?$/u.test(before) && (word.length <= 2 || /^.{1,2}[A-Z][a-z]?$/.test(word));
  if ((isUnit && !NO_UNIT.test(word)) || /^[mM][A-Z][a-z]?$/.test(word)) return true;
  if (GENOTYPE.test(word)) return !/^(II|XX)$/.test(word) || !isAmongWords;
  if (word.length === 1) return !isAmongWords;
  const isOrdinary =
    /^[a-z]+$|^[A-Z][a-z]{2,}$|^[A-Z]{5,}$/.test(word) || (isAmongWords && !before && /^[A-Z][a-z]$/.test(word));
  return !isOrdinary && word.length <= LONGEST_FORMULA && countFormulas(word.toLowerCase()) > 1;
}

/** The two texts are the same but for their case. */
export function differInMeaningfulCase(typed: string, answer: string): boolean {
  const given = typed.replace(/\P{L}/gu, "");
  const wanted = answer.replace(/\P{L}/gu, "");
  if (
    given === wanted ||
    given.toLowerCase() !== wanted.toLowerCase() ||
    (/^(No|Si)$/.test(answer) && given === given.toLowerCase())
  )
    return false;
  const isAmongWords = /\p{L}\p{Ll}{2}|^\p{L}+[ '][\p{L} ']+$/u.test(answer) && !answer.includes("=");
  const isFormula = /^([A-Z][a-z]?\d*)*[A-Z][a-z]?\d/.test(answer);
  let offset = 0;
  return [...answer.matchAll(/\p{L}+/gu)].some(({ 0: word, index }) => {
    const own = given.slice(offset, offset + word.length);
    offset += word.length;
    // A phone begins every message with a capital.
    const isPhones = index === 0 && word.length === 1 && answer.length > 1 && own === word.toUpperCase();
    return own !== word && !isPhones && isSymbol(word, answer.slice(0, index), isAmongWords || isFormula);
  });
}
