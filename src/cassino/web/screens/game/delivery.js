/** At a table that is played through relays: how far this device's last move has got. */

import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { t } from "../../kit/words.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session["delivery"]} stage */
const isOnItsWay = (stage) => stage === "sending" || stage === "sent" || stage === "received";

/** Why play stands still, if it is for want of a relay or of the host's phone. @param {Session} session */
export const deliveryTrouble = ({ delivery }) =>
  delivery && !isOnItsWay(delivery) ? t(`relay.stage.${delivery}`) : null;

/** A word by the person's own seat. @param {Session} session */
export function deliveryMark(session) {
  const mark = h("span", { class: "delivery" });
  function draw() {
    const stage = session.delivery;
    mark.hidden = !isOnItsWay(stage);
    mark.dataset.stage = stage ?? "";
    if (!mark.hidden) fill(mark, stage === "received" && icon("check"), t(`relay.stage.${stage}`));
  }
  session.addEventListener("change", draw);
  draw();
  return mark;
}
