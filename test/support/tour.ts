import iconv from "iconv-lite";
import { png } from "./media.js";
import type { Speaker } from "./snapshot.js";

/** A line that is typed, or a command and the text of the file sent with it. `{code}` is the last link code shown, and `{step}` the open step of a round. */
export type Step = string | [command: string, file: string | Buffer, name?: string];

/** One person's turn. Each starts from the database that the one before left. */
export interface Scene extends Speaker {
  daysOn?: number;
  steps: Step[];
}

const names = (count: number, stem: string) =>
  Array.from(
    { length: count },
    (_, index) => `${stem} ${"абвгдежзик"[index % 10].repeat(3)}${"лмнопрст"[Math.floor(index / 10)].repeat(3)}`,
  );
const lines = (text: string) => text.trim().split(/\s*\n\s*|\s+\|\s+/);

const SYLLABUS = ["/topics add Химия > Реакции > Кислоты; Моли; Скорость", "/topics add Физика > Волны; Силы"];
const LONG = "я".repeat(300);

const BARE = lines(`
  /start | /help | /due | /due all | /review | /undo | /log | /topic | /topics | /stats | /stats workload
  /stats calendar | /exam | /exam add | /exam remove | /plan | /remind | /remind at | /remind on | /remind test
  /remind resume | /settings | /import | /export | /link off | /deletedata | /privacy | /leaderboard | /group | привет`);

const REFUSED = lines(`
  /жж | /123 | /help жж | /due жж | /stats жж | /export жж | /topics жж | /remind жж | /settings жж | /link жж | /topic жж
  /log Кислоты 25/20 | /log Кислоты 170% | /log Кислоты 5/0 | /log Кислоты 17/20 2031-01-01 | /log Кислоты 17/20 жж
  /log ${LONG} 17/20 | /topics add ${LONG} | /topics rename Кислоты -> Моли | /topics merge Моли -> Моли
  /topics later Моли -> жж | /topics note Моли -> ${LONG.repeat(9)} | /topics restore Моли | /topics list жж
  /exam add Химия | /exam add Химия 2020-01-01 | /exam add Химия 2027-02-31 | /exam remove жж | /remind at жж
  /remind days жж | /remind pause жж | /remind pause 9999 | /settings timezone жж | /settings limit 0
  /settings pass 5 | /settings restdays жж | /settings target 500 | /settings daystart 40 | /settings rules жж
  /settings ease 9 | /settings language жж`);

const EDITS = lines(`
  /topics rename Силы -> Сила | /topics move Сила -> Физика > Механика | /topics later Сила -> 2027-02-01
  /topics known Волны | /topics known Волны -> off | /topics archive Физика | /topic Волны | /topics list
  /topics restore Физика | /topics merge Сила -> Волны | /undo | /topics delete Сила | /undo | /undo
  /settings timezone Hyderabad | /settings timezone Karachi | /settings limit 5 | /settings pass 60
  /settings restdays sun | /settings target 80 | /settings daystart 3 | /settings rules standard | /settings ease 2.4 | /settings language
  /remind at 18:30 | /remind days mon-fri | /remind test | /remind pause 2027-01-20 to 2027-01-25 | /remind show
  /remind pause 14d | /remind show | /due | /remind resume | /remind off | /remind show | /remind on`);

const GROUP = lines(`
  /leaderboard | /group show | /group weak | /group remove | /group join | /group join | /group share
  /group share on | /group show | /group timezone | /group timezone Hyderabad | /group timezone жж | /group post off
  /group post here | /course new Биология -> Клетки; Гены | /course follow | /group weak | /course detach | /course end | /group weak | /leaderboard
  /leaderboard retention | /leaderboard today | /leaderboard card | /leaderboard жж | /group setup | /group post daily | /group goal
  /group goal жж | /group language | /group role | /group nudge on | /log Моли 3/20, Кислоты 3/20, Скорость 3/20 | /group nudge | /group bar | /group bar Аня | /group join
  /group unbar | /group unbar Аня | /group join | /group remove | /group remove жж | /group reset | /group link off | /group link жж
  /group link`);

const FILES = [
  "Тема,Оценка,Дата\nКислоты,17,03/04/2026\nМоли,жж,03/04/2026",
  "Тема,Оценка,Дата\nКислоты,17/20,2031-01-01\n,3/5,2026-01-01\nСилы,30/20,2026-01-01\nВолны,3/5,жж",
  "Химия\n  Соли\n  Металлы",
  "дом = жильё\nкот = зверь",
  '{"жж": 1}',
  "{ жж",
  "Что,Балл,Из чего\nСоли,7,10",
  "Имя,Оценка\nАня,7/10\nОля,9/10",
  "Тема,Оценка,Дата,Прочее\nСоли,н,2026-11-14,жж\nИтого,1/2,,",
  "%PDF-1.4",
  "стол - мебель\nкот - зверь",
  "Вопрос,Ответ 1,Ответ 2,Ответ\nСколько будет один и один?,2,1,2",
  "Что это?\nа) Газ\nб) Пар\nОтвет: б\nПояснение: Так",
  "Тема,Оценка\nСоли,17",
  iconv.encode("Тема\nХимия\nФизика", "windows-1251"),
  " ",
];

/** Between them, these run every command and every button's handler. What students type is in Cyrillic. */
export const TOUR: Scene[] = [
  { user: "telegram:10", steps: BARE },
  {
    user: "telegram:11",
    steps: [
      ...SYLLABUS,
      ...lines(`
        /due | /review | /log Кислоты 17/20 | /log Кислоты 19/20 | Моли 3/20 | /log Скорость 8 | /log Скорость | /log 17/20
        /log Кислотя 17/20 | /log Химия 17/20 | /log Глава 12 | /log Волны 17/20 2026-06-01
        /topics note Моли -> Что это? -> Мера | /topic Моли | /topic Силы | /stats | /stats Химия | /due | /due Химия
        /review Химия | /exam add Итог 2027-01-06 | /exam add Химия 2027-03-01 | /exam list | /exam remove | /plan`),
      ...["json", "csv", "tracker", "fluent", "ics"].map((format) => `/export ${format}`),
      ...REFUSED,
    ],
  },
  { user: "telegram:11", daysOn: 3, steps: ["/due", "/review", "/stats workload", "/stats calendar", ...EDITS] },
  {
    user: "telegram:12",
    steps: lines(`
      /topics add Химия > Энергия; Соли | /topics add Физика > Энергия | /topic Энергия | /log Энергия 17/20
      /topics rename Энергия -> Тепло | /topics merge Соли -> Энергия`),
  },
  {
    user: "telegram:18",
    steps: lines(`
      /question | /quiz | /question add | /question add Соли -> Что это? -> Вещество -> Газ | /question add Соли -> Зачем? -> Надо -> пояснение: Так
/question add Газы -> Что? -> Пар -> Лёд -> пояснение: Так | /quiz Газы | /topics note Газы -> Смотри
      /question add Солии -> Где? -> Там | /question list | /question list Соли | /question edit Соли -> 1 | /question edit Соли
      /question remove Соли | /question remove Соли -> 9 | /quiz Соли | /review | /topic Соли | /due | /export anki`),
  },
  {
    user: "telegram:19",
    steps: [
      ...lines(
        "/topics add кот = зверь | /review | /question edit кот -> 1 -> кот -> зверь -> рыба | /due | /review | /quiz | /topics list | /topics list зве | /topic кот | /topics note кот -> Кто? -> Он | /stats | /plan",
      ),
      ...lines("/settings cards 0 | /settings newcards 5000"),
    ],
  },
  {
    user: "telegram:32",
    steps: [
      "/start",
      "/topics starter",
      "/topics starter егэ биология",
      "/topics starter жж",
      "/help all",
      "/settings pass 6/10",
    ],
  },
  {
    user: "telegram:33",
    steps: ["/topics add Соли; Моли", "/topics add стол - мебель\nкот - зверь", "/topics add ХИМИЯ\nСоли\nМоли\nГазы"],
  },
  {
    user: "telegram:31",
    steps: [
      "/topics add Химия > Соли; Моли; Газы",
      "/exam add Итог 2027-01-05",
      "/settings aim 9",
      "/review short",
      "/plan Химия",
    ],
  },
  { user: "telegram:31", daysOn: 2, steps: ["/due"] },
  ...[0, 1, 2, 3, 4, 5, 6].map((daysOn) => ({ user: "telegram:19", daysOn, steps: ["/log кот q1"] })),
  { user: "telegram:47", steps: [`/topics add ${"Длинное слово. ".repeat(300)} = ответ`, "/review"] },
  {
    user: "telegram:48",
    steps: ["/topics add кот = да; пёс = да; сом = да; ёж = да", "/review", "/log кот q4; пёс q4; сом q4"],
  },
  { user: "telegram:49", steps: ["/topics add кот = да; пёс = да", "/review", "*|.r-edit|{step}", "*|.r-stop|{step}"] },
  { user: "telegram:48", daysOn: 7, steps: ["/settings cards 1", "/due"] },
  { user: "telegram:19", daysOn: 7, steps: ["/question edit кот -> 1 -> кот -> зверь -> птица", "/review"] },
  {
    user: "telegram:17",
    steps: [
      ...lines(`
        /paper | /stats grades | /paper add | /topics add Химия > Соли; Моли | /stats grades | /paper add Химия > Итог 62/105
        /paper add Химия > Зачёт 7/10 -> Соли 1/2, Соли 2/3 | /paper add Химия > Проба | /paper list жж | /paper remove Итог
        /log Моли 1/2, Моли 3/4 | /stats | /stats grades | /remind at 6:30 | /settings timezone IST`),
      ...names(16, "Вариант").map((name) => `/paper add ${name} 1/2`),
      "/paper list",
      "/paper remove",
    ],
  },
  {
    user: "telegram:13",
    steps: [
      "/settings limit 1",
      `/topics add Алгебра > ${names(70, "Тема").join("; ")}`,
      "/topics add История > Рим; Греция",
      "/remind off",
      "/log Рим 18/20, Греция 19/20",
      `/log ${names(20, "Тема").join(" 11/20\n")} 11/20`,
      ...lines("/due | /due all | /review | /topics list | /exam add Алгебра 2027-02-01 | /plan | /stats"),
      ...names(16, "Зачёт").map((name) => `/exam add ${name} 2027-05-14`),
      "/exam list",
    ],
  },
  ...[1, 2, 3, 4].map((daysOn) => ({
    user: "telegram:13",
    daysOn,
    steps: [`/log ${names(6, "Тема").join(" 11/20\n")} 11/20`],
  })),
  {
    user: "telegram:34",
    steps: [...SYLLABUS, "/settings language ru", "было 30% стало 65% по кислотам", "пробник 15 февраля", "удали моли"],
  },
  {
    user: "telegram:35",
    steps: [
      `/topics add кот = ${"Очень длинный ответ. ".repeat(150)}`,
      "/review",
      "/topic кот",
      "/topics add Соли",
      ["", await png("red"), "photo.jpg"],
    ],
  },
  { user: "telegram:14", steps: [...FILES.map((file): Step => ["/import", file]), "/import Соли; Металлы"] },
  { user: "telegram:11", steps: ["/link"] },
  { user: "discord:15", steps: ["/link {code}"] },
  { user: "telegram:11", group: "-7", steps: [...GROUP, "*|.g-quiet|1", "*|.g-role|7"] },
  {
    user: "telegram:20",
    steps: [
      ...lines(
        "/course | /course report | /course new | /course new Химия -> Соли; Моли | /course exam 2027-05-14 | /course link",
      ),
      ["/course add", "Тема,Вопрос,Ответ\nСоли,Что это?,Вещество"],
      "/course add Соли -> Что это? -> Вещество",
      ...lines(
        "/question list | /question list Соли | /question edit Соли 1 | /quiz Соли | /course open | /course open off | /course export | /course marks",
      ),
    ],
  },
  ...[21, 22, 23, 24, 25].map((id) => ({ user: `telegram:${id}`, steps: ["/course follow {code}", "/log Моли 3/20"] })),
  {
    user: "telegram:20",
    steps: [
      ...lines(
        "/course show | /course test Моли -> 20 | /course quiz Соли | /course quiz Моли | /course rename Моли -> Моль",
      ),
      ["/course update", "Соли\nМоли\nГазы"],
      ["/course marks", "Ученик,Моль\nОля,7"],
    ],
  },
  { user: "telegram:21", steps: ["/due", "/course share on", "/course follow"] },
  { user: "telegram:20", steps: ["/course open"] },
  { user: "telegram:21", steps: ["/question add Соли -> Зачем? -> Затем"] },
  ...[22, 23, 24, 25].map((id) => ({ user: `telegram:${id}`, steps: ["/course leave"] })),
  {
    user: "telegram:20",
    steps: [
      ["/course marks", "Ученик,Моль /20\nАня,7"],
      "/course marks Моль /20; Аня 7",
      "/course report",
      "/course teachers",
      "/course show",
      "/deletedata",
      "/course remove Соли",
      "/course copy",
    ],
  },
  {
    user: "telegram:20",
    steps: [...names(10, "Курс").map((name) => `/course new ${name} -> Соли`), "/course list", "/course end"],
  },
  { user: "telegram:30", group: "-7", steps: ["/course follow"] },
  {
    user: "telegram:36",
    group: "-9",
    steps: [
      ["/course new Химия", "Тема,Вопрос,Ответ,Неверный ответ\nСоли,Что это?,Вещество,Газ"],
      ...lines(
        "/course play daily | /course play weekly fri 16:00 | /course play stop | /course play daily off | /course play",
      ),
      "*|.p-pick|1|0|0",
      "*|.p-mine|1",
    ],
  },
  { user: "telegram:11", group: "-7", steps: ["/group link"] },
  {
    user: "discord:16",
    group: "8",
    steps: ["/group link {code}", "/group link", "/group join", "/group leave", "/group leave"],
  },
];
