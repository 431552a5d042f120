import { expect, test } from "vitest";
import { readingOf, splitCases, typist } from "../support/typing.js";
import { student } from "../support/world.js";

const TOPICS = "Moles; Ácidos; Кислоты; Оптика; Law; Waves; Derivada; E coli; Segunda Guerra Mundial";

// Each reading is `topic mark`, with `+` before a new topic, `-1` for days ago, and `?` before a question. It is Monday.
const READINGS = {
  "Moles 14/20": `saqué 14 de 20 en moles|Saque 14 de 20 en moles hoy|moles 14 sobre 20|he sacado un 14/20 en el examen de moles
    14/20 en moles|En Moles saqué 14 de 20|SAQUÉ 14 DE 20 EN MOLES|moles 14 aciertos, 6 errores|moles 14 puntos de 20|moles nota 14/20
    tirei 14 de 20 em moles|Eu acertei 14 de 20 questões na prova de moles|moles 14 em 20|tirei 14/20 no teste de moles kkk
    estudié moles 30 minutos y saqué 14 de 20|moles 14/20 30 minutos|moles 14/20 en 30 min|¡saqué 14 de 20 en moles!|moles 14 из 20`,
  "Moles 14/20 -1": `moles 14/20 ayer|ayer saqué 14 de 20 en moles|moles 14 de 20, ayer|moles 14/20 el domingo|moles 14/20 domingo
    tirei 14 de 20 em moles ontem|moles 14/20 ontem à noite|moles 14/20 3 de enero|el 3 de enero de 2027 saqué 14/20 en moles
    moles 14/20 dom, 3 ene|moles 14/20 dom., 3 de jan.|moles 14/20 hace 1 día|moles 14/20 dia 3/1|moles 14/20 dom`,
  "Moles 14/20 -3":
    "moles 14/20 sexta|na sexta tirei 14 de 20 em moles|tirei 14/20 em moles na sexta-feira|moles 14/20 há 3 dias",
  "Moles 8.5/10": "moles 8,5 de 10|saqué 8,5 sobre 10 en moles",
  "Moles 12/20": `errei 8 de 20 em moles|fallé 8 de 20 en moles|moles 8 erradas de 20|moles 8 de 20 erradas|moles 8 ошибок из 20
    moles 8 wrong out of 20|got 8/20 wrong on moles|missed 8 of 20 in moles|reprobé moles con 12/20`,
  "Moles 6.5/10": "tirei 6 e meio de 10 em moles|moles 6 y medio sobre 10|moles un 6 con 5 sobre 10|moles 6'5/10",
  "Moles 55%, Ácidos 60%": "saqué 55 en moles y 60 en ácidos|tirei 55 em moles e 60 em ácidos|moles 55 and ácidos 60",
  "Moles 12/20, +DIC 14/20": "moles 12/20, DIC 14/20",
  "Moles 12/20, +May 14/20": "moles 12/20, May 14/20",
  "Moles 12/20, +KKK 14/20": "moles 12/20, KKK 14/20",
  "+fields 14/20": "14/20 em fields",
  "+sales 4/10": "reprobé sales con 4/10",
  "+волнам 6/10": "написал по волнам на 6 из 10",
  "Moles 85%": "moles 85 por ciento|tirei 85 por cento em moles|saqué 85 en moles|moles 85 процентов|moles nota 85",
  "Moles q1": "moles olvidé|olvide moles|moles no me acuerdo|esqueci moles|moles não lembro",
  "Moles q3": "moles difícil|moles fue muy dificil|achei moles difícil",
  "Moles q4": "moles bien|me fue bien en moles|moles bom|fui bem no teste de moles",
  "Moles q5": "moles fácil|moles FACIL",
  "Кислоты 14/20": `получил 14 из 20 по кислотам|кислоты 14 из 20|Кислоты: 14 из 20 баллов|я получила 14 из 20 по теме кислоты|кислоты 14 баллов из 20
    решил кислоты на 14 из 20|кислоты 14 правильных, 6 ошибок|«кислоты» 14/20|кислоты 14 из 20 за 30 минут`,
  "Кислоты 14/20 -1":
    "кислоты 14 из 20 вчера|Вчера кислоты 14 из 20|кислоты 14/20 в воскресенье|кислоты 14/20 03.01.2027|кислоты 14/20 03.01|кислоты 14/20 3 января|кислоты 14/20 вс, 3 янв.",
  "Кислоты q1": "кислоты не помню|забыла кислоты",
  "Кислоты q3": "кислоты трудно|кислоты было очень сложно",
  "Кислоты q4": "Кислоты Хорошо",
  "Кислоты q5": "кислоты легко",
  "Moles 14/20, Ácidos 12/20":
    "saqué 14 de 20 en moles y 12 de 20 en ácidos|moles 14/20 e ácidos 12/20|moles 14 de 20, ácidos 12 de 20",
  "Кислоты 14/20, Оптика 12/20": "кислоты 14 из 20 и оптика 12 из 20",
  "Moles 14/20, E coli 12/20": "moles 14/20 e coli 12/20",
  "Segunda Guerra Mundial 14/20": "Segunda Guerra Mundial 14 de 20|tirei 14 de 20 na segunda guerra mundial",
  "+enlaces 14/20 -1": "saqué 14 de 20 en enlaces ayer|ayer enlaces 14 de 20|tirei 14 de 20 na prova de enlaces ontem",
  "+Волны 14/20 -1": "Волны 14 из 20 вчера|вчера получил 14 из 20 по теме Волны",
  "+sales B": "sales calificación B|sales conceito B|sales оценка B|sales оценка В",
  "?no topic": "14 из 20 вчера|tirei 14 de 20 ontem|saqué 14 de 20",
  "Оптика 14/20": "по оптике 14 из 20|14 из 20 за контрольную работу по оптике",
  "Ácidos 14/20": "acidos 14 de 20",
  "Moles 8/20": "moles 8/20 mal",
  "?no mark": "moles no fue fácil|moles não foi fácil|кислоты не легко",
  "?near miss": `segunda derivada 14 de 20|tirei 14/20 na segunda derivada|EU law 14/20|EU law 14 de 20|EM waves 14/20
    14/20 EM waves`,
  refused: "moles 14/20 mañana|кислоты 14 из 20 завтра|moles 14/20 31 de febrero",
};

const NAMES = `de Broglie|El Niño|La Niña|Ley de Ohm|Revolución de Mayo|Domingo Sarmiento|Santo Domingo|Mar Rojo|Viernes Santo
  Batalla del 5 de mayo|Primeira Guerra Mundial|Quinta República|verbo ter|Dom Casmurro|mar|Среда обитания|Окружающая среда
  Русский язык|Кровавое воскресенье|Война и мир|Оценка рисков|Vitamina E|Ley 100 de 1993|Y chromosome|sex linkage`;

/** Reads a line as each language's own speaker would have it read. */
async function createReaders() {
  const { world } = await student();
  const readers = {};
  for (const language of ["es", "pt-BR", "ru"]) {
    const me = await typist(world, language, TOPICS);
    await me.send("/settings scale 100");
    const context = world.contextOf(me);
    readers[language] = (line) => readingOf(context, line);
  }
  return (line, language = languageOf(line)) => readers[language](line);
}

const PORTUGUESE =
  /tirei|acertei|errei|\b(em|na|eu|e|foi|fui|bom|dia|há|dom|sexta|ontem|erradas|cento|esqueci|achei|não|conceito)(?!\p{L})|jan\./iu;
const languageOf = (line) =>
  /[а-я]/i.test(line) ? "ru" : PORTUGUESE.test(line) && !/saqué|ene/i.test(line) ? "pt-BR" : "es";

test("each phrasing is read as its writer meant it, or is asked about", async () => {
  const read = await createReaders();
  const misread = Object.entries(READINGS).flatMap(([reading, lines]) =>
    splitCases(lines).flatMap((line) => (read(line) === reading ? [] : `${line}: ${read(line)}`)),
  );
  expect(misread).toEqual([]);
});

test.each(["# 14/20", "# 14 de 20", "# 14 из 20", "saqué 14 de 20 en #", "tirei 14/20 em #", "14/20 #"])(
  "a new name stays whole in %s",
  async (form) => {
    const read = await createReaders();
    const misread = splitCases(NAMES).flatMap((name) => {
      const reading = read(form.replace("#", name), /^[#\d/ ]+$/.test(form) ? languageOf(name) : languageOf(form));
      return reading === `+${name} 14/20` ? [] : `${name}: ${reading}`;
    });
    expect(misread).toEqual([]);
  },
);

test.each([
  ["es", "mi examen de Química es el 4 de mayo", "Química 2027-05-04"],
  ["pt-BR", "tenho prova de química dia 3", "química 2027-02-03"],
  ["ru", "контрольная по физике в следующую пятницу", "физика 2027-01-15"],
  ["ru", "у меня экзамен по химии 25 января", "Химия 2027-01-25"],
])("in %s, %s adds an exam", async (language, text, exam) => {
  const { world } = await student("telegram");
  const me = await typist(world, language, "Химия > Соли");
  await me.send(text);
  expect((await world.plan(me)).exams.map(({ name, date }) => `${name} ${date}`)).toEqual([exam]);
});

test.each([
  ["es", "pausa hasta el 10", "through Sat 9 Jan"],
  ["ru", "пауза до 10 числа", "through Sat 9 Jan"],
  ["ru", "/remind в пол девятого вечера", "20:30"],
])("in %s, %s is obeyed", async (language, text, reply) => {
  const { world } = await student("telegram");
  const me = await typist(world, language, "Moles");
  await me.send(text);
  await me.send("/settings language english");
  expect((await me.send("/remind show")).text).toContain(reply);
});

test.each([
  ["/exam Химия 4 мая", "Химия: Tuesday 4 May 2027"],
  ["/exam Химия 04.05.2027", "Химия: Tuesday 4 May 2027"],
  ["/exam add Biología el 15", "Biología: Friday 15 January 2027"],
  ["/exam add Biologia dia 20 de janeiro às 8h", "Biologia: Wednesday 20 January 2027"],
  ["/exam add JS DOM 14 May", "JS DOM: Friday 14 May 2027"],
  ["/exam add Physics on the 25th", "Physics: Monday 25 January 2027"],
  ["/remind at 15 min", "isn’t a time of day"],
  ["/remind at 19 30", "19:30"],
  ["/settings grades пятибалльная", "Five-point"],
  ["/topics add Le Châtelier, the y intercept, gradient", "3 topics"],
  ["/topics add 2×2 matrices, finding y intercepts", "2 topics"],
  ["/remind выкл", "Reminders are off"],
  ["/remind a las 7 de la tarde", "19:00"],
  ["/topics later Moles -> hasta el 4 de mayo", "4 May"],
  ["/settings timezone Москва", "Moscow"],
  ["/settings scale из 10", "10"],
])("%s gets %s", async (text, reply) => {
  const { me } = await student("telegram");
  await me.send("/topics add Moles");
  expect((await me.send(text)).text).toContain(reply);
});

test("a student's own language settles the order of a date, and what a short word is", async () => {
  const { world, me } = await student("telegram");
  expect((await me.send("/exam add Física 03/02")).text).toContain("day-first or month-first");
  await me.send("/settings language pt-BR");
  await me.send("/exam add Física 03/02");
  await me.send("14/20 em ondas");
  expect((await world.plan(me)).exams).toMatchObject([{ date: "2027-02-03" }]);
  expect(world.report(me).topics).toMatchObject([{ name: "ondas" }]);
});
