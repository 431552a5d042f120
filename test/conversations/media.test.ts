import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { pruneSome } from "../../src/store/pruning.js";
import { apkg } from "../support/anki.js";
import { upload } from "../support/files.js";
import { colourAt, mp3, picture, png, VOICE_NOTE } from "../support/media.js";
import { paragraph, run, wordXml, zipWord } from "../support/word.js";
import { labels, PLATFORMS, student, World } from "../support/world.js";

const tex = String.raw;
const [RED, BLUE] = [await png("red"), await png("blue")];
const PHOTO = {
  name: "photo.jpg",
  bytes: await picture("red", 3000, 2000)
    .withExif({ IFD0: { Artist: "Secret Name" } })
    .jpeg()
    .toBuffer(),
};
const QUADRATIC = tex`\(\frac{-b \pm \sqrt{b^2-4ac}}{2a}\)`;

const deck = (cards: string[][], media = {}, version = 3) =>
  upload(
    apkg(
      cards.map((fields) => ({ fields })),
      version,
      { media },
    ),
    "deck.apkg",
  );

async function importing(me, file) {
  const preview = await me.send("/import", file);
  await me.press("Import");
  return preview.text;
}

const sidesOf = (world) =>
  world.services.db.$client.prepare("select prompt, answer from questions order by id").raw().all();

describe.each(PLATFORMS)("on %s", (platform) => {
  test("a round goes between text, pictures, maths and sound, and leaves one message with buttons", async () => {
    const { world, me } = await student(platform);
    const cards = [
      ["Plain", "one"],
      ['Name it<br><img src="red%20square.png">', '<img src="blue.png">'],
      ["Solve it", QUADRATIC],
      ["[sound:dog.mp3]", "dog"],
      ["Last", "one"],
    ];
    await importing(me, deck(cards, { "red square.png": RED, "blue.png": BLUE, "dog.mp3": mp3("dog") }));
    const before = me.inbox().length;
    const next = async () => (await me.press("Show answer")) && me.press("Good");
    await me.send("/review");
    expect(await colourAt((await next()).file)).toBe("red");
    const { file: both } = await me.press("Show answer");
    expect([await colourAt(both, 0.5, 0.25), await colourAt(both, 0.5, 0.75)]).toEqual(["red", "blue"]);
    expect((await me.press("Good")).file).toBeUndefined();
    const formula = await me.press("Show answer");
    expect([formula.text.includes("frac"), await colourAt(formula.file, 0.01, 0.01)]).toEqual([false, "white"]);

    const heard = await me.press("Good");
    const sound = platform === "telegram" ? me.inbox().at(-2).file : heard.sounds[0];
    expect([sound.name, sound.bytes.includes("dog")]).toEqual(["sound.mp3", false]);
    expect((await next()).text).toContain("Last");
    if (platform === "terminal") return;
    await world[platform].until(
      () =>
        me
          .inbox()
          .slice(before)
          .filter(({ buttons }) => buttons.length > 0).length === 1,
    );
  });

  test("a photographed problem is cleaned, and is asked again in the next reminder", async () => {
    const { world, me } = await student(platform);
    await me.send("/log Moles 17/20");
    await me.send("/remind at 18:00");
    const { file } = await me.send("/question add Moles", PHOTO);
    expect([file.bytes.includes("Secret"), (await sharp(file.bytes).metadata()).width]).toEqual([false, 1280]);
    await world.travelTo("2027-01-05T18:00:00Z");
    const reminder = me.inbox().at(-1);
    expect(await colourAt(reminder.file)).toBe("red");
    expect((await me.press("I got it", { on: reminder })).text).toContain("Nice one");
  });

  test("a voice note is added to a card", async () => {
    const { world, me } = await student(platform);
    await me.send("/topics add perro = dog");
    await me.send("/topic perro");
    await me.press("📎 To the question", { answer: { name: "voice.ogg", bytes: VOICE_NOTE } });
    const asked = await me.send("/review");
    expect((platform === "telegram" ? me.inbox().at(-2).file : asked.sounds[0]).bytes).toEqual(VOICE_NOTE);
    expect(world.count("media")).toBe(1);
  });
});

test("on Telegram, a bare photo asks for its topic, and one with a mark is only a log", async () => {
  const { world, me } = await student("telegram");
  expect((await me.send("Moles 17/20", PHOTO)).text).toContain("17/20");
  expect(world.count("media")).toBe(0);
  expect(labels(await me.send("", PHOTO))).toContain("Moles");
  await me.send("moles");
  expect(sidesOf(world)).toEqual([[expect.stringContaining("picture:"), ""]]);
});

test("Telegram is sent a picture once, and again when it has forgotten it", async () => {
  const { world, me } = await student("telegram");
  await importing(me, deck([['<img src="a.png">', "red"]], { "a.png": RED }));
  const countUploads = () => world.telegram.calls.filter((call) => call.upload).length;
  await me.send("/review");
  await me.send("/review");
  expect(countUploads()).toBe(1);
  world.telegram.sentFiles.clear();
  expect([await colourAt((await me.send("/review")).file), countUploads()]).toEqual(["red", 2]);
});

test.each([
  ["too big", () => picture("red", 8_000, 8_000).png({ compressionLevel: 1 }).toBuffer()],
  ["cut short", async () => PHOTO.bytes.subarray(0, 9_000)],
  ["isn’t a picture", async () => Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')],
])("a picture that is %s is refused, and nothing is stored", async (cause, make) => {
  const { world, me } = await student();
  expect((await me.send("/question add Moles -> Why? -> So", upload(await make(), "a.png"))).text).toContain(cause);
  expect([world.count("media"), world.count("topics")]).toEqual([0, 0]);
});

describe("a deck", () => {
  test.each([1, 2, 3])("of version %i says what it leaves out, and is mended by a whole one", async (version) => {
    const { world, me } = await student();
    const cards = [
      ["Shape", 'Round<img src="gone.png">'],
      ['<img src="bad.png">', "What"],
      ["Film", "Seen [sound:a.mp4]"],
    ];
    const preview = await importing(me, deck(cards, { "bad.png": Buffer.from("nothing") }, version));
    expect(preview).toMatch(/1 card is left out.*aren’t in the file: 1.*can’t open them: 1.*Videos left out: 1/s);
    await importing(me, deck(cards, { "gone.png": RED, "bad.png": RED }, version));
    expect([world.count("topics"), world.count("media"), sidesOf(world)[0][1]]).toEqual([
      3,
      1,
      expect.stringContaining("picture:"),
    ]);
  });

  test("has its macros written out, and kept out of its names", async () => {
    const { world, me } = await student();
    const cards = [
      [tex`\(\newcommand{\R}{\mathbb{R}}\def\sq#1{{#1}^2}\)Square \(x \in \R\)`, tex`[$]\sq{x}[/$]`],
      [tex`\(\def\loop{\loop\loop}\)Loop \(\loop\)`, tex`[latex]So $a^2$ \textbf{it} is[/latex]`],
    ];
    await importing(me, deck(cards));
    expect((await me.send("/topics list square")).text).toContain("Square x ∈ ℝ → x²");
    expect(sidesOf(world)[1]).toEqual([tex`Loop \(\loop\)`, tex`So \(a^2\) it is`]);
  });

  test("has its occlusions drawn with their masks", async () => {
    const { me } = await student();
    const box = (number, left) => `{{c${number}::image-occlusion:rect:left=${left}:top=.2:width=.3:height=.6:oi=1}}`;
    await importing(me, deck([[box(1, ".1") + box(2, ".6"), '<img src="a.png">']], { "a.png": BLUE }));
    const coloursIn = ({ file }) => Promise.all([0.28, 0.5, 0.72].map((across) => colourAt(file, across)));
    expect(await coloursIn(await me.send("/review"))).toEqual(["other", "blue", "other"]);
    expect(await coloursIn(await me.press("Show answer"))).toEqual(["blue", "blue", "other"]);
  });
});

test("Word and Moodle files bring their pictures", async () => {
  const { world, me } = await student();
  const drawing = '<w:r><w:drawing><a:blip r:embed="rId4"/></w:drawing></w:r>';
  const body = [`${run("1. What colour is this?")}${drawing}`, "A) Red", "B) Blue", "Answer: A"]
    .map((text) => paragraph(text))
    .join("");
  const links = '<Relationships><Relationship Id="rId4" Target="media/image1.png"/></Relationships>';
  await importing(
    me,
    upload(
      zipWord(wordXml(body), { "word/media/image1.png": RED, "word/_rels/document.xml.rels": Buffer.from(links) }),
      "a.docx",
    ),
  );
  const moodle = `<quiz><question type="shortanswer"><questiontext format="html"><text><![CDATA[And this? <img src="@@PLUGINFILE@@/b.png">]]></text>
    <file name="b.png" path="/" encoding="base64">${BLUE.toString("base64")}</file></questiontext><answer fraction="100"><text>Blue</text></answer></question></quiz>`;
  await importing(me, upload(moodle, "b.xml"));
  expect(await colourAt((await me.send("/review")).file)).toBe("red");
  expect([await colourAt((await me.press("Red")).file), world.count("media")]).toEqual(["blue", 2]);
});

test.each([tex`\frac{a}{\nope}`, tex`\rule{9999em}{9999em}`, "x^{y^z}+".repeat(300)])(
  "bad or enormous TeX shows its source, case %#",
  async (source) => {
    const { me } = await student();
    await me.send(`/question add Maths -> What is $${source}$? -> this`);
    const { text, file } = await me.send("/quiz Maths");
    expect([text.includes(source.slice(0, 20)), file]).toEqual([true, undefined]);
  },
);

describe("stored pictures", () => {
  const addPicture = (me, bytes, topic = "Moles") =>
    me.send(`/question add ${topic} -> Which? -> This`, upload(bytes, "a.png"));

  test("go out in the JSON export and come back whole, and other exports say that they lack them", async () => {
    const { world, me } = await student();
    await importing(me, deck([['<img src="a.png">[sound:b.mp3]', ""]], { "a.png": RED, "b.mp3": mp3("b") }));
    await me.send("/question add Moles", PHOTO);
    const { file } = await me.send("/export json");
    expect((await me.send("/export anki")).text).toContain("no pictures or sounds");

    const other = await student();
    await importing(other.me, file);
    const mediaOf = ({ services }) => services.db.$client.prepare("select * from media order by hash").all();
    expect([sidesOf(other.world), mediaOf(other.world)]).toEqual([sidesOf(world), mediaOf(world)]);
    expect(world.count("media")).toBe(3);
  });

  test("are shared by a course's followers, and go with the last who holds them", async () => {
    const world = await World.open("terminal");
    const [teacher, ann] = [world.person(1), world.person(2)];
    await teacher.send("/course new Chemistry -> Moles");
    await addPicture(teacher, RED);
    await ann.send("/course follow");
    expect(await colourAt((await ann.send("/quiz Moles")).file)).toBe("red");
    await addPicture(ann, BLUE, "Own");
    expect(world.count("media")).toBe(2);
    for (const [person, left] of [
      [ann, 1],
      [teacher, 0],
    ]) {
      await person.send("/deletedata");
      await person.press("Delete everything");
      expect(world.count("media")).toBe(left);
    }
  });

  test("outlast their deletion for as long as it can be undone", async () => {
    const { world, me } = await student();
    function prune(days) {
      world.now += days * 86_400_000;
      pruneSome(world.services.db, world.now);
    }
    await addPicture(me, RED);
    await me.send("/import", deck([['<img src="a.png">', "never confirmed"]], { "a.png": BLUE }));
    await me.send("/topics delete Moles");
    prune(29);
    expect(world.count("media")).toBe(1);
    await me.send("/undo");
    prune(40);
    expect(await colourAt((await me.send("/quiz Moles")).file)).toBe("red");
    await me.send("/topics delete Moles");
    prune(32);
    prune(32);
    expect(world.count("media")).toBe(0);
  });

  test("are refused past the quota, until others are deleted", async () => {
    const world = await World.open("terminal", { MEDIA_QUOTA_MB: "1" });
    const me = world.person();
    const sound = (fill) => upload(Buffer.concat([VOICE_NOTE, Buffer.alloc(600_000, fill)]), "a.ogg");
    await me.send("/question add One -> Which? -> This", sound(1));
    expect((await me.send("/question add Two -> Which? -> That", sound(2))).text).toContain("over your 1 MB");
    await me.send("/topics delete One");
    await me.send("/question add Two -> Which? -> That", sound(2));
    expect([world.count("media"), world.count("questions")]).toEqual([1, 1]);
  });
});

test("a photo whose caption is a card becomes that card's front, and our text for Anki takes nothing from it", async () => {
  const { world, me } = await student("telegram");
  await me.send("What is part 2? = nucleus", { name: "a.png", bytes: RED });
  await importing(me, deck([["Show it", 'Here <img src="blue.png">']], { "blue.png": BLUE }));
  const sides = sidesOf(world);
  expect(sides[0]).toEqual([expect.stringMatching(/^What is part 2\?\n⟦picture:/), "nucleus"]);
  const { bytes } = (await me.send("/export anki")).file;
  if (labels(await me.send("/import", upload(bytes, "anki.txt"))).includes("Import")) await me.press("Import");
  expect(sidesOf(world)).toEqual(sides);
});

test("a long paragraph among formulas is shown", async () => {
  const { me } = await student("telegram");
  await importing(me, deck([[`Start. ${`${"word ".repeat(60)}${QUADRATIC} `.repeat(12)}`, "one"]]));
  expect((await me.send("/review")).text).toContain("Start.");
});
