import { englishFrom, LANGUAGES } from "./glossary.js";

const CYRILLIC = [..."абвгдежзиклмнопрстуфхцчшщъыьэюя"];
const LATIN = "a,b,v,g,d,e,zh,z,i,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,y,,e,yu,ya".split(",");
const LEAD =
  /^(?:г\.|г |город |(?:я )?(?:живу )?(?:в|из) |(?:vivo|estoy) en |(?:moro|estou) (?:em|no|na) |(?:hora|horario) de ) ?/;

/** In lower case, and without accents. */
export const foldPlace = (text: string): string =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replace(/_/g, " ").toLowerCase().trim();

const withoutSigns = (folded: string): string => folded.replace(/[-. ]+/g, " ").trim();

const ENGLISH_NAMES = new Map(
  [...englishFrom(({ places }) => places)].map(([name, english]) => [withoutSigns(foldPlace(name)), english]),
);

/** A folded place without any words that lead up to it, and by its English name if that is listed. */
export function placeInEnglish(folded: string): string {
  const place = folded.replace(LEAD, "");
  return ENGLISH_NAMES.get(withoutSigns(place)) ?? place;
}

/** The same for a folded name in Russian and in its usual Latin spellings: Екатеринбург and Yekaterinburg. */
export function soundKey(folded: string): string {
  return folded
    .replace(/[а-я]/g, (letter) => LATIN[CYRILLIC.indexOf(letter)] ?? letter)
    .replace(/[^a-z]/g, "")
    .replace(/[yj]/g, "i")
    .replace(/(.)\1+/g, "$1")
    .replace(/ie/g, "e")
    .replace(/kh/g, "h")
    .replace(/q/g, "k");
}

/** Which of these two-letter codes is that of a country, given its folded name in another language. */
export function countryNamed(folded: string, codes: readonly string[]): string | undefined {
  const names = LANGUAGES.map(({ locale }) => new Intl.DisplayNames(locale, { type: "region" }));
  const wanted = withoutSigns(folded);
  return codes.find((code) => names.some((own) => withoutSigns(foldPlace(own.of(code) ?? "")) === wanted));
}
