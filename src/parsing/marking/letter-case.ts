const ELEMENTS = new Set(
  `h he li be b c n o f ne na mg al si p s cl ar k ca sc ti v cr mn fe co ni cu zn ga ge as se br kr rb sr y zr nb mo tc ru
  rh pd ag cd in sn sb te i xe cs ba la ce pr nd pm sm eu gd tb dy ho er tm yb lu hf ta w re os ir pt au hg tl pb bi po at
  rn fr ra ac th pa u np pu am cm bk cf es fm md no lr`.split(/\s+/),
);

const GENOTYPE = /^(?:([a-z])\1)+$|^X[a-z]X[a-z]$|^X[a-z]Y$/i;
/** Units, and a few words, that are other ones in another case. */
const CASED_WORD = /^([Nn]m|[mM][sSbBgV]|[GkKT][bB]|[мМ](Вт|Па|Гц|Дж|Ом|В|Н)|Sie|Ihr|Ihnen|Polish)$/;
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
  if (CASED_WORD.test(word) || (/[Α-ω]/.test(word) && word.length <= 2 && !isAmongWords)) return true;
  if (!/^[A-Za-zΑ-ω]+$/.test(word) || before.endsWith("°")) return false;
  const isUnit = /(^|[^\p{L}\d])[\d.,]*\d ?$/u.test(before) && (word.length <= 2 || /^.{1,2}[A-Z][a-z]?$/.test(word));
  if ((isUnit && !NO_UNIT.test(word)) || /^[mM][A-Z][a-z]?$/.test(word)) return true;
  if (GENOTYPE.test(word)) return !/^(II|XX)$/.test(word) || !isAmongWords;
  if (word.length === 1) return !isAmongWords;
  const isOrdinary =
    /^[a-z]+$|^[A-Z][a-z]{2,}$|^[A-Z]{3,}$/.test(word) || (isAmongWords && !before && /^[A-Z][a-z]$/.test(word));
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
    // Every letter of an equation is a symbol, and an element's symbol in capitals is two others.
    const isMiswritten =
      (answer.includes("=") && word.length <= 3 && /[A-Z]/.test(word)) ||
      (word === answer && /^[A-Z][a-z]$/.test(word) && ELEMENTS.has(word.toLowerCase()) && own === word.toUpperCase());
    return (
      own !== word && !isPhones && (isMiswritten || isSymbol(word, answer.slice(0, index), isAmongWords || isFormula))
    );
  });
}
