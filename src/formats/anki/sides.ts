import { textOfHtml } from "../html.js";

const PICTURE = /<(img|video|object|svg|canvas)\b/i;
const SOUND = /\[sound:|<audio\b|\[anki:tts/i;

export function textOfSide(html: string): string {
  return textOfHtml(html.replace(/\[sound:[^\]]*\]|\[anki:tts[^\]]*\]|\[\/?(latex|\$\$?|anki:tts)\]|\\[()[\]]/g, ""));
}

/** A recording beside a word only says it aloud, and a picture beside an answer only illustrates it. */
export function needsMedia(front: string, back: string): boolean {
  if (PICTURE.test(front) || (SOUND.test(front) && /^$|[?:]$|\b(listen|hear)/i.test(textOfSide(front)))) return true;
  return (PICTURE.test(back) || SOUND.test(back)) && textOfSide(back) === "";
}
