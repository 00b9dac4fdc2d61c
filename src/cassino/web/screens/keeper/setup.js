/** Who is playing, under which rules, and how far. */

import { choice, field, menu, toggle } from "../../kit/controls.js";
import { h, refill } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { rulesInForce } from "../../parts/learn/course.js";
import { rulesBar } from "../../parts/learn/rules-bar.js";
import { ruleBook } from "../../parts/rules/rules.js";
import { numberBox, sendingForm } from "./entry.js";

/** @typedef {import("./page.js").Sheet} Sheet */

const NAME_LENGTH = 24;

/**
 * @param {Sheet | null} previous The last game, whose players are offered again.
 * @param {URLSearchParams} query
 * @param {string} label
 * @param {(sheet: Sheet) => Promise<unknown>} start
 */
export async function setupForm(previous, query, label, start) {
  const { presets } = await ruleBook();
  let rules = previous ? { preset: previous.preset, switches: previous.switches } : await rulesInForce(query);
  let players = previous?.players ?? 2;
  let partners = players < 4 || Boolean(previous?.partnerships);
  let dealer = previous?.first_dealer ?? 0;
  let fixedHands = Boolean(previous?.hands);
  const names = [0, 1, 2, 3].map((seat) => previous?.names[seat] ?? "");
  const length = numberBox({
    maxlength: 3,
    required: true,
    value: previous?.hands ?? previous?.target ?? presets[rules.preset].target,
  });
  const seats = h("div", { class: "stack" });
  const dealers = h("div");
  const lengthField = h("div");
  const drawLength = () => refill(lengthField, field(t(fixedHands ? "new.hands" : "new.points"), length.box));

  /** @param {number} seat */
  const standIn = (seat) => t("keeper.player", { number: seat + 1 });
  const seated = () => names.slice(0, players);

  function drawDealers() {
    const options = seated().map((name, seat) => ({
      value: String(seat),
      label: name.trim() || standIn(seat),
    }));
    const onchange = (/** @type {string} */ seat) => {
      dealer = Number(seat);
    };
    refill(dealers, menu({ label: t("keeper.first_dealer"), value: String(dealer), options, onchange }));
  }

  function drawSeats() {
    const boxes = seated().map((value, seat) => {
      const box = h("input", { value, maxlength: NAME_LENGTH, autocomplete: "off" });
      box.addEventListener("input", () => {
        names[seat] = box.value;
        drawDealers();
      });
      return field(standIn(seat), box);
    });
    const onchange = (/** @type {boolean} */ checked) => {
      partners = checked;
    };
    refill(
      seats,
      h("p", { class: "muted small" }, t("keeper.seating")),
      h("div", { class: "keeper-names" }, boxes),
      players === 4 && toggle({ label: t("keeper.partners"), checked: partners, onchange }),
    );
    drawDealers();
  }

  const count = choice({
    label: t("keeper.players"),
    value: players,
    options: [2, 3, 4].map((value) => ({ value, label: String(value) })),
    onchange: (value) => {
      players = value;
      dealer %= players;
      drawSeats();
    },
  });
  const usualLength = () => {
    length.box.value = String(fixedHands ? players : presets[rules.preset].target);
  };
  const ending = choice({
    label: t("new.length"),
    value: fixedHands,
    options: [
      { value: false, label: t("new.to_target") },
      { value: true, label: t("new.for_hands") },
    ],
    onchange: (value) => {
      fixedHands = value;
      drawLength();
      usualLength();
    },
  });
  const bar = await rulesBar(rules, (chosen) => {
    const usual = !fixedHands && length.read() === presets[rules.preset].target;
    rules = chosen;
    if (usual) usualLength();
  });
  drawSeats();
  drawLength();
  const howFar = h("div", { class: "keeper-length" }, ending, lengthField);
  return sendingForm(
    [!previous && h("p", null, t("keeper.intro")), count, seats, dealers, howFar, bar],
    label,
    () =>
      start({
        ...rules,
        players,
        partnerships: players === 4 && partners,
        names: seated().map((name) => name.trim()),
        first_dealer: dealer,
        target: fixedHands ? null : length.read(),
        hands: fixedHands ? length.read() : null,
        entries: [],
      }),
  );
}
