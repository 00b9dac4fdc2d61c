/** The cards of a real table, as one player sees them, and the dialogs for tapping them in. */

import { choice, menu } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { fill, h, set } from "../../kit/dom.js";
import { attempt, isAbort, messageOf } from "../../kit/notices.js";
import { t } from "../../kit/words.js";
import { cardName, cardText, faceValue, PACK } from "../../table/cards/card.js";
import { isOurs, mayHavePartner, ownerName, PARTNER } from "./verdict.js";

/** @typedef {import("../../types.js").Build} Build */
/** @typedef {{hand: string[], table: string[], builds: Build[]}} Layout */
/** @typedef {{cards: string[], loose: string[], builds: number[]}} Picked */

const HIGHEST_BUILD = 16;
const KING = 13;

/** The notation of `cassino check --hand … --table …`, which links use too. @param {Layout} layout */
export function layoutText({ hand, table, builds }) {
  const built = builds.map(
    ({ value, cards, owner }) => `[${value}: ${cards.join(" ")}${owner ? ` @${owner}` : ""}]`,
  );
  return { hand: hand.join(" "), table: [...table, ...built].join(" ") };
}

/**
 * The pack as a keypad, a suit to every two rows. Cards that lie elsewhere cannot be pressed.
 * @param {Layout} layout
 * @param {Set<string>} chosen Changed in place.
 * @param {() => void} [onchange]
 */
function keypad({ hand, table, builds }, chosen, onchange) {
  const placed = [...hand, ...table, ...builds.flatMap((build) => build.cards)];
  /** @param {string} card */
  function key(card) {
    const onclick = () => {
      if (!chosen.delete(card)) chosen.add(card);
      set(button, { "aria-pressed": chosen.has(card) });
      onchange?.();
    };
    const state = { "aria-pressed": chosen.has(card), disabled: placed.includes(card) && !chosen.has(card) };
    const button = h(
      "button",
      { ...state, "data-pick": card, onclick },
      h("span", { role: "img", "aria-label": cardName(card) }, cardText(card)),
    );
    return button;
  }
  const suits = [..."SHDC"].map((suit) =>
    h(
      "div",
      { class: "HD".includes(suit) ? "red" : null, role: "group", "aria-label": t(`suit.${suit}`) },
      PACK.filter((card) => card[1] === suit).map(key),
    ),
  );
  return h("div", { class: "keypad" }, suits);
}

/**
 * A dialog that stays open, showing why, until the server accepts what was chosen.
 * @param {string} title
 * @param {import("../../kit/dom.js").Child} content
 * @param {() => Promise<unknown>} save
 * @param {(() => Promise<unknown>) | false} [remove]
 */
function editor(title, content, save, remove) {
  const trouble = h("div", { role: "alert" });
  /** @param {() => Promise<unknown>} action */
  const finishing = (action) =>
    attempt(() =>
      action().then(
        () => dialog.close(),
        (error) => isAbort(error) || fill(trouble, h("p", { class: "note bad" }, messageOf(error))),
      ),
    );
  const buttons = h(
    "div",
    { class: "row" },
    h("button", { class: "button primary", onclick: finishing(save) }, t("legal.done")),
    remove && h("button", { class: "button danger", onclick: finishing(remove) }, t("legal.remove_build")),
  );
  const dialog = openDialog(title, content, h("div", { class: "keypad-foot" }, trouble, buttons));
}

/** @param {Layout} layout @param {"hand" | "table"} place @param {(layout: Layout) => Promise<unknown>} save */
export function editCards(layout, place, save) {
  const chosen = new Set(layout[place]);
  const title = t(place === "hand" ? "legal.pick_hand" : "legal.pick_table");
  editor(title, keypad(layout, chosen), () => save({ ...layout, [place]: [...chosen] }));
}

/** A first suggestion for the value box; the referee decides whether it adds up. @param {string[]} cards */
function likelyValue(cards) {
  const values = cards.map(faceValue);
  const total = values.reduce((sum, value) => sum + value, 0);
  for (let value = KING; value >= Math.max(1, ...values); value--)
    if (total && total % value === 0) return value;
  return Math.min(Math.max(total, 1), HIGHEST_BUILD);
}

/** @param {Layout} layout @param {Build | null} build @param {(layout: Layout) => Promise<unknown>} save */
export function editBuild(layout, build, save) {
  const chosen = new Set(build?.cards);
  const others = layout.builds.filter((other) => other !== build);
  let owner = build?.owner ?? 0;
  // The rules treat all opponents alike, so one button stands for them, and keeps the seat that was given.
  const opponent = isOurs(owner, layout.builds) ? 1 : owner;
  const seats = [0, opponent, ...(mayHavePartner(others) ? [PARTNER] : [])];
  let announced = build !== null;
  const values = menu({
    label: t("legal.build_value"),
    value: String(build?.value ?? 1),
    options: Array.from({ length: HIGHEST_BUILD }, (_, at) => ({
      value: String(at + 1),
      label: String(at + 1),
    })),
    onchange: () => {
      announced = true;
    },
  });
  const box = /** @type {HTMLSelectElement} */ (values.querySelector("select"));
  const owners = choice({
    label: t("legal.build_owner"),
    value: owner,
    options: seats.map((seat) => ({ value: seat, label: ownerName(seat, others) })),
    onchange: (seat) => {
      owner = seat;
    },
  });
  const suggest = () => {
    if (!announced) box.value = String(likelyValue([...chosen]));
  };
  const made = () => ({ value: Number(box.value), cards: [...chosen], owner, multiple: false });
  editor(
    t("legal.pick_build"),
    [h("div", { class: "build-form" }, values, owners), keypad(layout, chosen, suggest)],
    () => save({ ...layout, builds: chosen.size ? [...others, made()] : others }),
    build !== null && (() => save({ ...layout, builds: others })),
  );
}
