/** Sending a finished hand to someone. The link holds the hand, so it needs no table and no server. */

import { openDialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { linkTo } from "../../kit/router.js";
import { shareBox } from "../../kit/share.js";
import { t } from "../../kit/words.js";
import { server } from "../../transport/server.js";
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
