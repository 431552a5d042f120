import { gzipSync } from "node:zlib";
import { workbook } from "../test/support/files.js";
import { DiscordPerson } from "../test/support/people.js";
import { docx, paragraph, wordXml, zipWord } from "../test/support/word.js";
import { type Result, underMs } from "./measure.js";
import { ask, served, watchMemory } from "./served.js";

const MB = 1024 * 1024;
const own = (history: string): string => `{"format":"ebbing","version":1,"topics":[{"history":${history}}]}`;
const sheet = (xml: string) => workbook({ Marks: xml });
const rows = (count: number, row: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => row(index)).join("\n");

const FILES: [name: string, content: () => Uint8Array | string, refusal: RegExp][] = [
  ["entries.json.gz", () => gzipSync(own(`[${"{},".repeat(7_000_000)}{}]`)), /too many entries/],
  ["numbers.json.gz", () => gzipSync(own(`[${"0,".repeat(24_000_000)}0]`)), /too many entries/],
  ["faults.json.gz", () => gzipSync(own(`[${"{},".repeat(499_000)}{}]`)), /topics\[0\]/],
  ["nested.json.gz", () => gzipSync(own("[".repeat(45 * MB))), /nested/],
  ["text.json.gz", () => gzipSync(own(`"${"я".repeat(24 * MB)}"`)), /topics\[0\]/],
  ["spaces.gz", () => gzipSync(Buffer.alloc(200 * MB, " ")), /50 MB/],
  ["large.json", () => own(`[${"{},".repeat(16_000_000)}{}]`), /too many entries/],
  ["sessions.json", () => `{"sessions":[${"{},".repeat(390_000)}{}]}`, /sessions\[0\]/],
  ["rows.csv", () => `Topic,Mark\n${"a,1/2\n".repeat(800_000)}`, /100,000 rows/],
  ["topics.csv", () => `Topic,Mark\n${rows(99_000, (index) => `Unit ${index},1/2`)}`, /20,000 topics/],
  ["lines.txt", () => "a\n".repeat(2_400_000), /100,000 rows/],
  ["topics.txt", () => rows(99_000, (index) => `Unit ${index}x`), /20,000 topics/],
  ["unpacks.xlsx", () => sheet(" ".repeat(200 * MB)), /50 MB/],
  ["rows.xlsx", () => sheet(rows(900_000, (index) => `<row r="${index + 1}"><c><v>1</v></c></row>`)), /100,000 rows/],
  ["unpacks.docx", () => docx(" ".repeat(200 * MB)), /50 MB/],
  ["tags.docx", () => docx("<w:p/>".repeat(3_000_000)), /too large/],
  [
    "paragraphs.docx",
    () => docx(rows(101_000, (index) => `<w:p><w:r><w:t>Unit ${index}x</w:t></w:r></w:p>`)),
    /100,000 rows/,
  ],
  ["cut.docx", () => zipWord(wordXml(paragraph("A line").repeat(99_000)).slice(0, -20)), /damaged/],
  ["unclosed.docx", () => docx(paragraph("A line").repeat(99_000), "<w:p>"), /damaged/],
  ["nested.xml", () => `<quiz>${"<a>".repeat(900_000)}`, /damaged/],
  [
    "cut.xml",
    () => `<quiz>${'<question type="essay"><name><text>a</text></name></question>'.repeat(80_000)}`,
    /damaged/,
  ],
];

const MESSAGES: [command: string, refusal: RegExp][] = [
  [`/log ${"a 1/2\n".repeat(900)}`, /50 marks/],
  [`/log ${"1 1 1 1 1 1\n".repeat(490)}`, /50 marks/],
  [`/topics add ${"long ".repeat(1_100)}`, /can have 100/],
];

/** Each is past a limit. The first also pays for starting a lane's process. */
export async function refusals(databasePath: string): Promise<Result[]> {
  const { discord, start } = await served(databasePath);
  const run = await start();
  const me = new DiscordPerson(discord, 900_004);
  const stopWatching = watchMemory(run);
  const times = [];
  async function timed(name: string, refuse: () => Promise<unknown>): Promise<void> {
    const began = performance.now();
    await refuse();
    times.push({ name, time: performance.now() - began });
  }
  for (const [name, content, refusal] of FILES) {
    const file = { name, bytes: Buffer.from(content()) };
    await timed(name, () => ask(me, "/import", refusal, file));
  }
  for (const [command, refusal] of MESSAGES) await timed(command.slice(0, 12), () => ask(me, command, refusal));
  const peak = stopWatching();
  run.child.kill("SIGTERM");
  await run.exited;
  const [{ name, time }] = times.sort((a, b) => b.time - a.time);
  return [
    underMs(`The slowest refusal of ${times.length} files and messages past a limit`, time, `\`${name}\``, 2_000),
    { work: "Peak memory meanwhile", figure: `${peak} MB`, floor: "", target: "under 512 MB", isMet: peak < 512 },
  ];
}
