/** Hearing the set phrases that are said at a table. */

import { toast } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { settings } from "../../store/settings.js";
import { shortName } from "../../table/seats/names.js";
import { seatNames } from "../../table/seats/naming.js";

/** @typedef {import("#api").State} State */

/** Answers with a function that shows whatever has been said since the state before. @param {State} first */
export function listenToTalk(first) {
  let heard = first.version;
  return (/** @type {State} */ state) => {
    const remark = state.remarks.filter(({ version }) => version > heard).at(-1);
    heard = Math.max(heard, state.version);
    if (!remark || (!settings().phrases && remark.seat !== state.seat)) return;
    const name = shortName(seatNames(state)[remark.seat]);
    toast(t("table.named", { name, text: t(`phrase.${remark.phrase}`) }));
  };
}
