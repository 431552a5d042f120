import { expect, test } from "vitest";
import { attempt, Refusal } from "../../src/core/refusal.js";
import { readComingDay, readPastDay } from "../../src/parsing/dates.js";
import { splitExamLine } from "../../src/parsing/exam-line.js";
import { LANGUAGES } from "../../src/parsing/glossary.js";
import { intentOf, isCancelling } from "../../src/parsing/intents.js";
import { readPause } from "../../src/parsing/pause.js";
import { eveningReadingOf, readTimeOfDay, readWeekdays } from "../../src/parsing/times.js";
import { readZones } from "../../src/parsing/zones.js";
import { DAY_MS, isoDate } from "../../src/scheduling/day.js";

const today = Date.parse("2027-01-06") / DAY_MS;
const wednesday = { today, calendarDay: today };

/** Each key is a reading, and its value the texts that should give it. */
function misread(table, read) {
  return Object.entries(table).flatMap(([wanted, texts]) =>
    texts.split(/\||\n +/).flatMap((text) => {
      const found = attempt(() => read(text));
      const reading = found instanceof Refusal ? "refused" : String(found);
      return reading === wanted ? [] : `${text}: ${reading}`;
    }),
  );
}

test("past dates", () => {
  const table = {
    "2027-01-06": "hoy|hoje|Сегодня|esta mañana|hoy por la mañana|hoje de manhã|сегодня утром|el miercoles",
    "2027-01-05":
      "ayer|anoche|ONTEM|ontem à noite|вчера|вчера вечером|ayer por la tarde|hace un día|день назад|во вторник",
    "2027-01-04": `anteayer|antier|anteontem|позавчера|el lunes|lunes pasado|el pasado lunes|segunda-feira|na segunda
      segunda passada|na última segunda-feira|в понедельник|в прошлый понедельник|пн|hace dos días|два дня назад`,
    "2027-01-03": "hace 3 días|hace 3 dias|há 3 dias|ha 3 dias atras|3 dias atrás|faz três dias|3 дня назад|domingo|вс",
    "2026-12-30": "hace una semana|há uma semana|неделю назад",
    "2026-06-05": `5 de junio|el 5 de junio|el día 5 de junio|5 de junho de 2026|dia 5 de junho|no dia 5 de junho|em 5 de junho
      5 июня|5-го июня|5 июн. 2026 г.|5 июня 2026 года|5 июня 2026г|05.06.2026 г.|el 5/6|dia 05/06|viernes 5 de junio`,
    "2026-12-03": "3 dic|3 de dez|3 дек",
    "2026-05-01": "1º de maio|primero de mayo|1 мая|1ro de mayo",
    "2026-03-05": "5 mar|mar 5|5 de marzo|5 de março",
    refused:
      "mañana|amanhã|завтра|послезавтра|через 2 дня|el próximo viernes|31 de febrero|30 февраля|mar|de|5/6|mayo|set 2|14 out 20",
  };
  expect(misread(table, (text) => isoDate(readPastDay(text, wednesday).day))).toEqual([]);
});

test("coming dates", () => {
  const table = {
    "2027-01-07": "mañana|manana|amanha|завтра|mañana por la mañana|на завтра",
    "2027-01-08": `pasado mañana|depois de amanhã|послезавтра|el viernes|este viernes|el próximo viernes|el viernes que viene
      próxima sexta|sexta que vem|na sexta-feira|в пятницу|в эту пятницу|пт`,
    "2027-01-15": "в следующую пятницу",
    "2027-01-13": "через неделю|en una semana|daqui a uma semana",
    "2027-01-20": "en 2 semanas|dentro de dos semanas|daqui a 2 semanas|em 2 semanas|через 2 недели|через две недели",
    "2027-06-05": "5 de junio de 2027|5 de junio del 2027|5 июня|para el 5 de junio|5 de junio a las 9|5 июня в 9:00",
  };
  expect(misread(table, (text) => isoDate(readComingDay(text, wednesday)))).toEqual([]);
});

test.each(["es", "pt-BR", "ru"])("every date that Intl prints in %s reads back", (locale) => {
  const styles = [
    { weekday: "short", day: "numeric", month: "short" },
    { day: "numeric", month: "short" },
    { day: "numeric", month: "short", year: "numeric" },
    { weekday: "short", day: "numeric", month: "short", year: "numeric" },
    { weekday: "long", day: "numeric", month: "long", year: "numeric" },
  ] as const;
  const formats = styles.map((style) => new Intl.DateTimeFormat(locale, { ...style, timeZone: "UTC" }));
  const days = Array.from({ length: 44 }, (_, index) => today + 1 + 8 * index);
  const table = Object.fromEntries(
    days.map((day) => [isoDate(day), formats.map((format) => format.format(day * DAY_MS)).join("|")]),
  );
  expect(misread(table, (text) => isoDate(readComingDay(text, wednesday)))).toEqual([]);
  const inExamLine = (text) => {
    const { name, date, subjects } = splitExamLine(`Física ${text}`, today);
    return name === "Física" && !subjects ? isoDate(readComingDay(date, wednesday)) : name;
  };
  expect(misread(table, inExamLine)).toEqual([]);
});

test("pauses", () => {
  const table = {
    "01-06 01-19":
      "2 semanas|por 2 semanas|14 días|durante dos semanas|2 недели|на 2 недели|14 дней|14д|hasta el 20 de enero",
    "01-06 01-12":
      "una semana|uma semana|неделю|на неделю|до 13 января|até 13 de janeiro|até o dia 13 de janeiro|до 13.01",
    "01-06 01-07": "hasta el viernes|até sexta|до пятницы",
    "04-01 04-09": `del 1 al 9 de abril|de 1 a 9 de abril|desde el 1 de abril hasta el 9 de abril|с 1 по 9 апреля|1-9 апреля
      с 1 апреля по 9 апреля|с 01.04 по 09.04|do dia 1 ao dia 9 de abril|de 1º de abril até 9 de abril|с 1 апреля на 9 дней`,
    "03-29 04-09": "del 29 de marzo al 9 de abril|29 de março a 9 de abril|с 29 марта по 9 апреля",
    "01-08 01-11": "de viernes a lunes|de sexta a segunda|с пятницы по понедельник",
    "01-09 01-10": "el fin de semana|este finde|no fim de semana|на выходные|на выходных",
    "01-11 01-17": "la próxima semana|la semana que viene|semana que vem|на следующей неделе",
    "01-07 01-07": "mañana|amanhã|завтра|на завтра",
    refused: "desde el 1 de abril|с 1 апреля",
  };
  const read = (text) => Object.values(readPause(text, wednesday)).map((day) => isoDate(day).slice(5));
  expect(misread(table, (text) => read(text).join(" "))).toEqual([]);
});

test("times of day", () => {
  const table = {
    [19 * 60]:
      "7 de la tarde|a las 7 de la noche|a las siete de la tarde|7 da noite|19h|às 19 horas|в 7 вечера|в 19 часов",
    [19 * 60 + 30]: "a las 19:30|19h30|às 19h30|7 y media de la tarde|7 e meia da noite|в 19:30|в 19.30|7:30 p. m.",
    [7 * 60]: "7 de la mañana|7 da manha|в 7 утра|в семь часов утра|07:00|7h",
    [12 * 60]: "mediodía|al mediodia|meio-dia|в полдень|12 дня",
    [12 * 60 + 30]: "meio-dia e meia",
    [13 * 60]: "a la una de la tarde|в час дня",
    0: "medianoche|meia-noite|12 de la noche|в 12 ночи",
    120: "в 2 ночи|2 de la madrugada",
    refused: "25h|por la tarde|вечером",
  };
  expect(misread(table, readTimeOfDay)).toEqual([]);
  expect(["a las 7", "в 7", "7 утра"].map(eveningReadingOf)).toEqual([19 * 60, 19 * 60, undefined]);
});

test("lists of weekdays", () => {
  const table = {
    "1111100":
      "lun-vie|de lunes a viernes|seg-sex|de segunda a sexta|segunda à sexta-feira|пн-пт|с понедельника по пятницу|по будням|entre semana|dias úteis",
    "0000011":
      "sáb dom|sabado y domingo|los sábados y domingos|aos sábados e domingos|сб, вс|выходные|по выходным|fines de semana",
    "0101000": "mar, jue|martes y jueves|ter qui|às terças e quintas|вт чт|по вторникам и четвергам",
    "1111111": "todos los días|todo dia|todos|каждый день|все",
    "0000000": "ninguno|nenhum|нет|никогда",
  };
  const read = (text) => [...readWeekdays(text, "").toString(2).padStart(7, "0")].reverse().join("");
  expect(misread(table, read)).toEqual([]);
});

test.each([
  ["Química el 5 de junio", "Química", "el 5 de junio", ""],
  ["Prova de Química dia 5 de junho", "Prova de Química", "dia 5 de junho", ""],
  ["Химия 5 июня", "Химия", "5 июня", ""],
  ["ЕГЭ 5 июня Физика, Химия", "ЕГЭ", "5 июня", "Физика, Химия"],
  ["Химия через 2 недели", "Химия", "через 2 недели", ""],
  ["Química sexta", "Química", "sexta", ""],
  ["Química 31 de febrero", "Química", "31 de febrero", ""],
  ["Окружающая среда 5 июня", "Окружающая среда", "5 июня", ""],
  ["Santo Domingo 5 de junio", "Santo Domingo", "5 de junio", ""],
  ["Ciencias del mar 5 de junio", "Ciencias del mar", "5 de junio", ""],
  ["Simulado 5 de junho Segunda Guerra Mundial", "Simulado", "5 de junho", "Segunda Guerra Mundial"],
  ["Revolución de Mayo", "Revolución de Mayo", "", ""],
  ["Chemistry AS 14 May", "Chemistry AS", "14 May", ""],
  ["chemistry as 14 may", "chemistry as", "14 may", ""],
  ["Mocks 14 May Year 9 set 2", "Mocks", "14 May", "Year 9 set 2"],
])("the exam line %s", (text, name, date, subjects) => {
  expect(splitExamLine(text, today)).toEqual({ name, date, subjects });
});

test("places", () => {
  const table = {
    "Europe/Moscow":
      "Москва|г. Москва|МСК|Санкт-Петербург|питер|Казань|Нижний Новгород|Ростов-на-Дону|Краснодар|Сочи|Moscú",
    "Asia/Yekaterinburg": "Екатеринбург|Челябинск|Пермь|Уфа|Тюмень",
    "Asia/Novosibirsk": "Новосибирск|Новосибирск, Россия",
    "Asia/Krasnoyarsk": "Красноярск",
    "Asia/Vladivostok": "Владивосток|Хабаровск",
    "Europe/Samara": "Самара|Ижевск|Тольятти",
    "Europe/Kiev": "Киев|Харьков|Одесса|Львов|Днепр",
    "Europe/Minsk": "Минск|Гомель|Беларусь|Белоруссия",
    "Asia/Almaty": "Алматы|Алма-Ата|Астана|Караганда|Шымкент",
    "Asia/Tashkent": "Ташкент",
    "Asia/Bishkek": "Бишкек|Киргизия",
    "Asia/Yerevan": "Ереван|Армения",
    "Asia/Jerusalem": "Тель-Авив",
    "America/Santiago": "Santiago de Chile",
    "Etc/GMT-5": "МСК+2",
    "America/Sao_Paulo":
      "São Paulo|sao paulo|Brasília|horário de Brasília|Rio|BH|Сан-Паулу|São Paulo, Brasil|São Paulo, SP",
    "America/Mexico_City": "Ciudad de México|CDMX|cidade do mexico",
    "America/Bogota": "Bogotá|Medellín|Colômbia|vivo en Bogotá",
    "America/New_York": "Nueva York|Nova York|Нью-Йорк",
    "Europe/London": "Londres|Лондон|Inglaterra|Reino Unido",
    "Europe/Lisbon": "Lisboa",
    "Europe/Madrid": "Sevilla|Córdoba, España|Мадрид",
    "Europe/Berlin": "Alemania|Alemanha|Германия|Берлин",
    refused: "Нигдеград|Ningunaparte",
  };
  const read = (text) => {
    const { zones, isSure } = readZones(text, 0);
    return isSure ? zones[0].replace("Kyiv", "Kiev") : `?${zones}`;
  };
  expect(misread(table, read)).toEqual([]);
  const likeliest = ["España", "Brasil", "Россия", "México"].map((text) => readZones(text, 0).zones[0]);
  expect(likeliest).toEqual(["Europe/Madrid", "America/Sao_Paulo", "Europe/Moscow", "America/Mexico_City"]);
});

test("commands put in words", () => {
  const table = {
    help: "ayuda|Ajuda|помощь|Что ты умеешь?",
    due: "¿Qué estudio hoy?|que tengo que repasar|o que devo estudar hoje?|что повторить сегодня|Что мне учить?",
    undo: "deshacer|desfazer|отмени, пожалуйста",
    "remind off": "basta|parar lembretes|стоп|выключи напоминания",
    "remind at a las 7": "recuérdame a las 7",
    "quiz Ácidos": "pregúntame sobre Ácidos",
    "exam add Química el 5 de junio": "Mi examen de Química es el 5 de junio|tengo examen de Química el 5 de junio",
    "exam add Ácidos e bases dia 5 de junho": "minha prova de Ácidos e bases é dia 5 de junho",
    "exam add химия 5 июня": "у меня экзамен по химии 5 июня|экзамен по химии 5 июня",
    "": "hola|obrigado|экзамен по химии 5|Plano cartesiano",
  };
  expect(
    misread(table, (text) =>
      Object.values(LANGUAGES.map((language) => intentOf(text, language)).find(Boolean) ?? {})
        .join(" ")
        .trim(),
    ),
  ).toEqual([]);
  expect(
    ["cancelar", "Olvídalo", "deixa pra lá", "Отмена"].every((text) =>
      LANGUAGES.some((language) => isCancelling(text, language)),
    ),
  ).toBe(true);
});
