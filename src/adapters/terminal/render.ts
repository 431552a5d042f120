import { isolated, type Reply, type Span } from "../../chat/reply.js";

function renderSpan(span: Span, isStyled: boolean): string {
  if (typeof span === "string") return isolated(span);
  if (span.kind === "link") return span.url;
  const text = isolated(span.text);
  return isStyled ? `\x1b[${span.kind === "strong" ? 1 : 36}m${text}\x1b[0m` : text;
}

/** Buttons are numbered in reading order. */
export function renderText({ lines, buttons = [] }: Reply, isStyled: boolean): string {
  // An escape sequence in a stored text must not reach the terminal.
  const clean = (span: Span): Span => (typeof span === "string" ? span.replace(/\p{Cc}/gu, " ") : span);
  let number = 0;
  return [
    ...lines.map((line) => line.map((span) => renderSpan(clean(span), isStyled)).join("")),
    ...buttons.map((row) => row.map(({ label }) => `[${++number}: ${label}]`).join(" ")),
  ].join("\n");
}
