import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { digest, read, workbook } from "../support/files.js";

const TODAY = "2027-01-04";

test.each([
  ["Topic,Test 1,Test 2\nacids,17/20,3/4", [`acids | ${TODAY} 17/20 | ${TODAY} 3/4`]],
  ["Topic,Score,Retake\nMoles,35%,90%", [`Moles | ${TODAY} 35%`]],
  [
    "Date,Optics,Waves\n2026-11-14,7/10,\n2026-11-15,8/10,50%",
    ["Optics | 2026-11-14 7/10 | 2026-11-15 8/10", "Waves | 2026-11-15 50%"],
  ],
  ["S.No,Chapter,Title,Status\n1,Chapter 1,Motion,Done\n2,Chapter 2,Forces,", ["Motion", "Forces"]],
  ["Unit,Description,Hours\n1,Motion,12\n2,Forces,9", ["Motion", "Forces"]],
  [
    "Topic,Learning objective\nMotion,Speed\nMotion,Graphs\nForces,Friction",
    ["Motion > Speed", "Motion > Graphs", "Forces > Friction"],
  ],
  ["Topic,Notes\nMotion,hard\nForces,ask about it", ["Motion", "Forces"]],
  ["Name,Subject,Status\nMotion,Physics,Done\nCells,Biology,Todo", ["Physics > Motion", "Biology > Cells"]],
  ["Day,Date,Topics covered,Time spent (min)\n1,2026-11-14,Motion,45\n2,2026-11-15,Forces,30", ["Motion", "Forces"]],
  ["Topic,Total,Max\nMotion,7,10", [`Motion | ${TODAY} 7/10`]],
  ["Topic,Mark\nMean,7/10\nMedian,8/10\nTotal,15/20\nAverage,75%", [`Mean | ${TODAY} 7/10`, `Median | ${TODAY} 8/10`]],
  ["Student:,Sam\nSubject:,Physics\nTopic,Mark,Date\nMotion,7/10,2026-11-14", ["Motion | 2026-11-14 7/10"]],
  ["Student,Topic,Mark\nSam,Motion,7/10\nSam,Forces,9/10", [`Motion | ${TODAY} 7/10`, `Forces | ${TODAY} 9/10`]],
  ["Subject,Topic\nPhysics,\n,Motion\n,Forces", ["Physics > Motion", "Physics > Forces"]],
  ["Тема;Оценка;Дата\nОптика;7/10;14.11.2026", ["Оптика | 2026-11-14 7/10"]],
  ["Was;Wie;Wann\nOptik;7/10;14.11.2026", ["Optik | 2026-11-14 7/10"]],
  [
    "First name,Last name,Email address,Quiz: Optics (Percentage),Course total (Percentage)\nSam,Ng,s@example.org,70.00 %,70.00 %",
    [`Optics | ${TODAY} 70%`],
  ],
  ["date\tfecha\ndog\tperro\nyes\tsí", ["date | fecha", "dog | perro", "yes | sí"]],
  ["one\t1\ntwo\t2\nthree\t3", ["one | 1", "two | 2", "three | 3"]],
  ["1066\tHastings\n1215\tMagna Carta", ["1066 | Hastings", "1215 | Magna Carta"]],
  ['perro\t"dog\ngato\tcat', ['perro | "dog', "gato | cat"]],
  ["#flashcards/bio ATP::Energy\n#flashcards/chem pH::Acidity", ["bio > ATP | Energy", "chem > pH | Acidity"]],
  ["•\tCells\n•\tEnzymes", ["Cells", "Enzymes"]],
  ["1.1\tCells\n1.2\tEnzymes", ["Cells", "Enzymes"]],
  ["2026-11-03 Vectors 8/10\n2026-11-04 Waves 6/10", ["Vectors | 2026-11-03 8/10", "Waves | 2026-11-04 6/10"]],
  ["3 Nov 2026\nVectors 8/10\n\n10 Nov 2026\nVectors 9/10", ["Vectors | 2026-11-03 8/10 | 2026-11-10 9/10"]],
  ["Acids 17/20\nTotal 17/20\nAverage 85%", [`Acids | ${TODAY} 17/20`]],
  ["Subject,Term 1,Term 2,Teacher\nMaths,78%,81%,Ng\nOverall,78%,81%,", [`Maths | ${TODAY} 78% | ${TODAY} 81%`]],
  ["# C++\n- std::vector\n- std::map", ["C++ > std::vector", "C++ > std::map"]],
  ["Algebra (30%)\nGeometry (25%)", ["Algebra (30%)", "Geometry (25%)"]],
  ["# Physics\n## Forces\n- [x] Drag ✅ 2026-11-03 #exam\n## Waves", ["Physics > Forces > Drag", "Physics > Waves"]],
  [
    "Describe the structure of a plant cell.\nrespiration: aerobic",
    ["Describe the structure of a plant cell.", "respiration: aerobic"],
  ],
  [
    "Topic,Date 1,Score 1,Date 2,Score 2\nCells,2026-11-03,50%,2026-11-20,80%",
    ["Cells | 2026-11-03 50% | 2026-11-20 80%"],
  ],
  ["Date;Matière;Chapitre;Note;Coef\n24/11/2026;Maths;Ondes;12,5/20;2", ["Maths > Ondes | 2026-11-24 12.5/20"]],
  ["Q: Unit of force?\nA: Newton\n\nQ: And of power?\nA: Watt", ["Unit of force? | Newton", "And of power? | Watt"]],
  ["<b>犬</b>\tいぬ\tdog", ["犬 | いぬ\ndog"]],
  ["Biology\nCells:\n- Mitosis\nPhysics\nWaves:\n- Sound", ["Biology > Cells > Mitosis", "Physics > Waves > Sound"]],
  ["perro,dog\ngato,cat", ["perro | dog", "gato | cat"]],
  ["Word,Spanish,Example\ndog,perro,El perro come", ["dog | perro"]],
  ["Chemistry\n\tMoles\n\tAcids", ["Chemistry > Moles", "Chemistry > Acids"]],
  [
    "# Physics\n\nThese are the things that I have to learn by June.\n\n## Waves\n- **Sound** waves\n- [[Light]] &amp; `colour`\n\n## Notes\n> Ask about it\n\n```\nx = 1\n```",
    ["Physics > Waves > Sound waves", "Physics > Waves > Light & colour"],
  ],
  [
    "# Marks\n## Physics\n| Topic | Score |\n|--|--|\n| Waves | 7/10 |\n## Maths\n| Topic | Score |\n|--|--|\n| [Surds](x) | 9/10 |",
    [`Physics > Waves | ${TODAY} 7/10`, `Maths > Surds | ${TODAY} 9/10`],
  ],
  [
    "## Contents\n- [Physics](#physics)\n## Physics\n1. Motion\n   - Speed\n2. Forces",
    ["Physics > Motion > Speed", "Physics > Forces"],
  ],
  [
    "#flashcards/fr/pets\n\nchien:::dog\n\nWhy?\nTell me\n?\nBecause",
    ["fr > pets > chien | dog", "fr > pets > dog | chien", "fr > pets > Why? Tell me | Because"],
  ],
  [
    "#separator:Pipe\n#html:true\nH<sub>2</sub>O|<script>x()</script>water&nbsp;ice\n{{c1::Paris}} is in {{c2::France}}|\n<img src=a.png>|cell",
    ["H₂O | water ice", "[...] is in France | ⟪Paris⟫ is in France", "Paris is in [...] | Paris is in ⟪France⟫"],
  ],
])("%j", async (content, expected) => expect(await digest(content)).toEqual(expected));

test.each([
  ["Name,Score\nAmber,7/10\nBirch,9/10", /hold people \(Amber, Birch\)/],
  ["Name,Optics,Waves\nAmber,7/10,1/2\nBirch,9/10,1/2", /hold people/],
  ["First name,Last name,Email\nA,B,a@example.org\nC,D,c@example.org", /several students/],
  [
    "Wer,Topic,Mark\nAmber,Optics,7/10\nBirch,Optics,9/10\nAmber,Waves,1/2\nBirch,Waves,1/2",
    /“Wer” has several students/,
  ],
  ["Student,ID,Optics (1)\n Points Possible,,10\nA,1,7\nB,2,9", /several students/],
  ["Was,Punkte,Von\nOptik,7,10", /not sure/],
  ["Physics,Optics\nPhysics,Waves\nPhysics,Heat", /not sure/],
])("%j is asked about", (content, question) => expect(read(content)).rejects.toThrow(question));

test("a sheet of notes beside a table is named as skipped", async () => {
  const { rows } = await read(workbook({ Notes: [["Remember", "to revise"]], Marks: [["Topic"], ["Waves"]] }));
  expect(rows.skipped.map(({ place }) => place.args)).toEqual([{ sheet: "Notes" }]);
});

test("an encoding that is not Unicode is named", async () => {
  const text = "Тема\nХимия\nФизика";
  expect((await read(iconv.encode(text, "windows-1251"))).encoding).toBe("windows-1251");
  expect(await digest(iconv.encode(text, "windows-1251"))).toEqual(["Химия", "Физика"]);
  expect((await read(text)).encoding).toBeUndefined();
});

test("every row is stored, counted as a repeat, or listed", async () => {
  const topic = fc.constantFrom("Moles", "moles", "Acids", "Mean", "Total", "", "x".repeat(101));
  const mark = fc.constantFrom("7/10", "85%", "B+", "", "EX", "11/10", "what", "1/2,extra");
  const date = fc.constantFrom("2026-11-14", "14 Nov 2026", "", "2031-01-01", "Total");
  const marked = fc.oneof(
    fc.tuple(topic, mark, date).map((cells) => cells.join()),
    fc.constant("Topic,Mark,Date"),
  );
  const line = fc.constantFrom("Moles", "Acids", "moles 7/10", "rates 11/10", "x".repeat(101));
  const files = fc.oneof(
    fc.tuple(fc.constant("Topic,Mark,Date\nFirst,1/2,2026-01-01"), fc.array(marked, { maxLength: 20 })),
    fc.tuple(fc.constant("Topic\nFirst"), fc.array(topic, { maxLength: 20 })),
    fc.tuple(fc.constant("\nFirst"), fc.array(line, { maxLength: 20 })),
  );
  await fc.assert(
    fc.asyncProperty(files, async ([head, lines]) => {
      const { bundle, rows } = await read([head, ...lines].join("\n"));
      const { storedCount, repeatedCount, headingCount, bad, skipped } = rows;
      expect(storedCount + headingCount + repeatedCount + bad.length + skipped.length).toBe(
        1 + lines.filter((text) => /[^,]/.test(text)).length,
      );
      // A stored row has made a topic, a mark or both.
      const markCount = bundle.topics.flatMap(({ entries }) => entries).length;
      expect(storedCount).toBeGreaterThanOrEqual(Math.max(bundle.topics.length, markCount));
      expect(storedCount).toBeLessThanOrEqual(bundle.topics.length + markCount);
    }),
    { numRuns: 400 },
  );
});
