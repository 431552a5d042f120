import { withoutAccents } from "../../core/text.js";

export const NUMBER: RegExp =
  /(?:(?<![\p{L}\d)])[-+])?(?:\d+ (?=\d\d?\/))?(?:\d{1,3}(?:[ ']\d{3})+(?!\d)|\d+(?:[.,]\d+)*|[.,]\d+)(?:\/\d+)?(?:e[-+]?\d+| ?[x×*] ?10\^[-+]?\d+)?/gu;

const ASKS_FOR_A_FORM =
  /fraction|decimal|standard form|notation|simplif|simplest|lowest terms|nearest|binary|significant|\bs\.?f\b|\bd\.?p\b|in (words|figures|digits)|fraccion|fracao|notacion|notacao|дроб|сократ|стандартн/;

const NUMBER_NAMES = [
  "zero one two three four five six seven eight nine ten eleven twelve",
  "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
  "zero um dois três quatro cinco seis sete oito nove dez onze doze",
  "ноль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать",
].map((names) => names.split(" "));

/**
 * `1,000` may be a thousand or one, and `3.142` either a decimal or thousands. Nobody ends a decimal with a needless
 * zero after a comma, and a point groups only round thousands or millions.
 */
function listValues(text: string, isTyped: boolean): number[] {
  const [, sign = "", whole, fraction = ""] = /^([-+]?)(\d+) (\d\d?\/\d+)$/.exec(text) ?? [];
  if (whole) return listValues(fraction, isTyped).map((part) => Number(`${sign}1`) * (Number(whole) + part));
  const [, digits = "", divisor = "1", power = "0"] =
    /^([^/ex×*]+?)(?:\/(\d+))?(?:(?:e| ?[x×*] ?10\^)(.+))?$/.exec(text) ?? [];
  const joined = digits.replace(/[ ']/g, "");
  const isGrouped = /^[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*$|^[-+]?\d{1,2}(,\d\d)+,\d{3}$/.test(joined);
  const signs = joined.replace(/[^.,]/g, "");
  // `2,8,1` is a list, and no number at all.
  if (!isGrouped && /(.).*\1/.test(signs) && !/^[-+]?\d{1,3}(([.,])\d{3})+(?!\2)[.,]\d+$/.test(joined)) return [];
  const isDecimal = !isGrouped || signs === "." || (isTyped && signs === "," && !joined.endsWith("0"));
  const readings = [
    isGrouped && (signs !== "." || joined.endsWith("000")) && joined.replace(/[.,]/g, ""),
    isDecimal && joined.replace(/[.,](?=.*[.,])/g, "").replace(",", "."),
  ].filter((reading) => reading !== false);
  return readings.map((reading) => Number((Number(`${reading}e${power}`) / Number(divisor)).toPrecision(15)));
}

const haveSameValue = (typed: string, wanted: string): boolean =>
  listValues(typed, true).some((value) => listValues(wanted, false).includes(value));

/** A question that gives the number itself, or names a form, is asking for the answer's own way of writing it. */
export function areSameNumbers(typed: string, answer: string, prompt: string): boolean {
  const [given, wanted] = [typed.match(NUMBER) ?? [], answer.match(NUMBER) ?? []];
  const shapeOf = (number: string): string =>
    number
      .replace(/[ '.,]/g, "")
      .replace(/^0+(?=.)|^\+/, "")
      .replace(/[x×*]10\^/, "e");
  const isSame = (number: string, other = ""): boolean => {
    if (!haveSameValue(number, other)) return false;
    // A bearing's leading zero is part of it, and `1914/15` is two years.
    if (/^0\d|^\d{4}\//.test(other)) return number === other;
    if (shapeOf(number) === shapeOf(other)) return true;
    const isFormAsked =
      ASKS_FOR_A_FORM.test(withoutAccents(prompt.toLowerCase())) ||
      (prompt.match(NUMBER) ?? []).some((asked) => haveSameValue(asked, other) && shapeOf(asked) !== shapeOf(other));
    // A fraction that is left to be worked out, as 12/4 is for 3, is no answer yet.
    return !isFormAsked && !(number.includes("/") && !/[.,e]/.test(other));
  };
  // In brackets, a comma parts two coordinates.
  return (
    !/\(-?\d+,-?\d+\)/.test(answer) &&
    given.length === wanted.length &&
    given.every((number, index) => isSame(number, wanted[index]))
  );
}

/** `3` and `three`. A card that asks for a number's name in another language wants that name. */
export function isSameCount(typed: string, answer: string, prompt: string): boolean {
  const [figure, name] = /^\d+$/.test(typed) ? [typed, answer] : [answer, typed];
  if (!/^\d+$/.test(figure)) return false;
  const names = NUMBER_NAMES.flatMap((all) => all[Number(figure)] ?? []);
  const asked = prompt
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);
  return (
    names.includes(name.toLowerCase()) &&
    asked.length > 2 &&
    !asked.some((word) => word === figure || names.includes(word))
  );
}
