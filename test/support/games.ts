import { upload } from "./files.js";
import { World } from "./world.js";

const TOPICS = ["Atoms", "Moles", "Rates", "Acids"];
const rowsOf = (topic) =>
  [1, 2, 3, 4, 5].map(
    (n) => `${topic},${topic} question ${n}?,Right ${n},Wrong ${n},Other ${n},Because of ${topic} ${n}.`,
  );
export const BANK = ["Topic,Question,Answer,Wrong 1,Wrong 2,Explanation", ...TOPICS.flatMap(rowsOf)].join("\n");

/** A group with a course. Each person is as they are in that group, and has a self that is `inPrivate`. */
export async function gameRoom(given, { bank = BANK, followerCount = 2, chat = "700", firstId = 1 } = {}) {
  const world = typeof given === "string" ? await World.open(given) : given;
  const platform = world.person().caller.platform;
  const person = (id, name, isAdmin = false) =>
    Object.assign(world.person(id, { name, groupChat: { id: chat, isAdmin } }), {
      inPrivate: world.person(id, { name }),
    });
  const teacher = person(firstId, "Teacher", true);
  const posted = await teacher.send("/course new Chemistry", upload(bank));
  const followers = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
    .slice(0, followerCount)
    .map((name, index) => person(firstId + 10 + index, name));
  for (const follower of followers) await follower.press("Follow", { on: posted });
  const posts = () =>
    world[platform].messages.filter(
      ({ chatId, isEphemeral }) => [`-${chat}`, `${chat}1`].includes(chatId) && !isEphemeral,
    );
  const latest = () => posts().at(-1);
  const wait = (seconds) => {
    world.now += 1000 * seconds;
    return world.pass();
  };
  const answer = (player, isRight, on = latest()) => player.press(isRight ? /^Right/ : /^Wrong/, { on });
  /** Plays a round that has been announced to its end. `answersOf` gives each player's answer to a question, by its place. */
  async function playOut(players, answersOf) {
    await wait(20);
    for (let position = 0; /Question \d+ of/.test(latest().text); position++) {
      for (const [index, player] of players.entries()) {
        const isRight = answersOf(index, position, latest());
        if (isRight !== undefined) await answer(player, isRight);
      }
      await wait(30);
      await wait(20);
    }
    return latest();
  }
  return { world, teacher, followers, person, posts, latest, wait, answer, playOut };
}
