/** Sending a finished hand to someone. The link holds the hand, so it needs no table and no server. */

import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { linkTo } from "../lib/router.js";
import { server } from "../lib/server.js";
import { shareBox } from "../lib/share.js";
import { t } from "../lib/words.js";
import { packed } from "./record-source.js";

/** @param {string} record @param {number} hand @param {number} seat @param {(string | null)[]} [levels] */
export async function shareHand(record, hand, seat, levels = []) {
  const code = await packed(record, hand);
  const level = levels.find((each, other) => each && other !== seat);
  const paths = {
    deal: `/deal/${code}?seat=${seat}${level ? `&level=${level}` : ""}`,
    replay: `/replay/link?seat=${seat}&code=${code}`,
    review: `/review/link/1?seat=${seat}&code=${code}`,
  };
  const links = Object.entries(paths).map(([kind, path]) => [
    h("h3", null, t(`share.kind.${kind}`)),
    h("p", { class: "small muted" }, t(`share.kind_about.${kind}`)),
    shareBox(linkTo(path, server.share_url ?? undefined), t(`share.kind.${kind}`)),
  ]);
  openDialog(t("share.hand"), links);
}
