import { language, t } from "../../../kit/words.js";
import { resultNotes } from "../../../parts/game/headline.js";

/** What a tournament means for this table. @param {import("#api").TableClub} club */
export function clubNotes({ sealed, deadline }) {
  const ends = new Date((deadline ?? 0) * 1000);
  const time = ends.toLocaleTimeString(language(), { timeStyle: "short" });
  const notes = [sealed && t("club.sealed"), ends.getTime() > Date.now() && t("club.round_ends", { time })];
  return resultNotes(notes.flatMap((note) => note || []));
}
