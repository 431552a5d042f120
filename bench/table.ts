/** Prints Markdown, so that a result can go into the docs as it is. */
export function printTable(headings: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  const row = (cells: readonly (string | number)[]): string => `| ${cells.join(" | ")} |`;
  console.log([row(headings), `|${"---|".repeat(headings.length)}`, ...rows.map(row), ""].join("\n"));
}
