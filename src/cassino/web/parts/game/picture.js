/** A picture of a won game, painted from the page's own cards and faces. */

import { openDialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { download } from "../../kit/share.js";
import { language, t } from "../../kit/words.js";
import { findGame } from "../../store/games.js";
import { settings } from "../../store/settings.js";
import { cardElement } from "../../table/cards/card.js";
import { CROWN, faceOf } from "../../table/seats/characters.js";
import { sideNames, sidesFrom } from "../../table/seats/names.js";
import { rulesName } from "../rules/rules.js";
import { headline } from "./headline.js";

/** @typedef {import("./headline.js").NamedState} NamedState */
/** @typedef {CanvasRenderingContext2D} Brush */

const SIZE = 1080;
const FILE_NAME = "cassino.png";
const [GOLD, INK] = ["#f5c451", "#14201d"];

/** Hands over an element as the stylesheets colour it. @param {HTMLElement} element @param {(style: CSSStyleDeclaration) => void} use */
function styled(element, use) {
  const holder = document.body.appendChild(h("div", { class: "picture-model" }, element));
  use(getComputedStyle(element));
  holder.remove();
}

/** Paints the paths of an element's drawing, in the drawing's own units. @param {Brush} brush @param {Element} element */
function paintPaths(brush, element) {
  for (const path of element.querySelectorAll("path")) {
    const [toDrawing, own] = [path.ownerSVGElement?.getScreenCTM()?.inverse(), path.getScreenCTM()];
    if (!toDrawing || !own || path.closest(".bold-face")) continue;
    const { fill, stroke, strokeWidth } = getComputedStyle(path);
    const shape = new Path2D(path.getAttribute("d") ?? "");
    const { a, b, c, d, e, f } = toDrawing.multiply(own);
    brush.save();
    brush.transform(a, b, c, d, e, f);
    Object.assign(brush, { fillStyle: fill, strokeStyle: stroke, lineWidth: Number.parseFloat(strokeWidth) });
    if (fill !== "none") brush.fill(shape);
    if (stroke !== "none") brush.stroke(shape);
    brush.restore();
  }
}

/** @param {Brush} brush @param {string} text @param {{x?: number, y: number, font: string, colour: string, align?: string, width?: number}} how */
function paintText(brush, text, { x = SIZE / 2, y, font, colour, align = "center", width = SIZE - 140 }) {
  Object.assign(brush, { font, fillStyle: colour, textAlign: align, textBaseline: "middle" });
  brush.fillText(text, x, y, width);
}

/** @param {Brush} brush */
function paintFelt(brush) {
  styled(h("div", { class: "felt" }), ({ backgroundColor }) =>
    Object.assign(brush, { fillStyle: backgroundColor }),
  );
  brush.fillRect(0, 0, SIZE, SIZE);
  const shade = brush.createRadialGradient(SIZE / 2, SIZE / 3, SIZE / 5, SIZE / 2, SIZE / 3, SIZE);
  shade.addColorStop(0, "#0000");
  shade.addColorStop(1, "#000a");
  brush.fillStyle = shade;
  brush.fillRect(0, 0, SIZE, SIZE);
  Object.assign(brush, { strokeStyle: `${GOLD}88`, lineWidth: 3 });
  brush.beginPath();
  brush.roundRect(28, 28, SIZE - 56, SIZE - 56, 36);
  brush.stroke();
}

/** @param {Brush} brush */
function paintFan(brush) {
  for (const [index, card] of ["AS", "2S", "QH", "TD"].entries()) {
    brush.save();
    brush.translate(SIZE / 2, 640);
    brush.rotate((index - 1.5) * 0.24);
    brush.scale(2, 2);
    brush.translate(-50, -280);
    Object.assign(brush, { fillStyle: "#fffefa", shadowColor: "#0008", shadowBlur: 24 });
    brush.beginPath();
    brush.roundRect(0, 0, 100, 140, 9);
    brush.fill();
    brush.shadowColor = "#0000";
    const element = cardElement(card);
    styled(element, () => paintPaths(brush, element));
    brush.restore();
  }
}

/** A face 64 across, from the origin. @param {Brush} brush @param {HTMLElement} face @param {string} colour */
function paintFace(brush, face, colour) {
  brush.save();
  brush.beginPath();
  brush.arc(32, 32, 32, 0, 2 * Math.PI);
  brush.fillStyle = colour;
  brush.fill();
  brush.clip();
  if (face.matches(".own")) brush.transform(1.7, 0, 0, 1.7, 11.6, 10);
  styled(face, () => paintPaths(brush, face));
  const initial = face.dataset.initial?.toUpperCase();
  if (initial) paintText(brush, initial, { x: 32, y: 34, font: "700 34px serif", colour: INK });
  brush.restore();
}

/** A line for each side, the winners first. @param {Brush} brush @param {NamedState} state @param {string} family */
function paintScores(brush, state, family) {
  const { sides, winners, totals } = state;
  const [top, room] = [570, 370];
  const pitch = Math.min(130, room / sides.length);
  const size = pitch * 0.8;
  const colours = sidesFrom(state);
  const ranked = [...colours].sort(
    (a, b) =>
      Number(winners.includes(b)) - Number(winners.includes(a)) ||
      (totals[b] - totals[a]) * (state.rules.lowest_wins ? -1 : 1),
  );
  for (const [line, side] of ranked.entries()) {
    const y = top + (room - pitch * sides.length) / 2 + pitch * (line + 0.5);
    const colour = winners.includes(side) ? GOLD : "#fff";
    for (const [index, seat] of sides[side].entries()) {
      brush.save();
      brush.transform(size / 64, 0, 0, size / 64, 150 + index * size * 0.85, y - size / 2);
      styled(h("i", { "data-colour": colours.indexOf(side) }), (style) =>
        paintFace(brush, faceOf(state, seat), style.getPropertyValue("--team")),
      );
      brush.translate(16, -18);
      brush.fillStyle = GOLD;
      if (winners.includes(side)) brush.fill(new Path2D(CROWN));
      brush.restore();
    }
    const x = 180 + size * (0.15 + 0.85 * sides[side].length);
    const font = `600 ${pitch * 0.42 + 8}px ${family}`;
    paintText(brush, sideNames(state)[side], { x, y, font, colour, align: "left", width: 770 - x });
    const figure = `700 ${size}px ${family}`;
    paintText(brush, String(totals[side]), {
      x: SIZE - 150,
      y,
      font: figure,
      colour,
      align: "right",
      width: 150,
    });
  }
}

/** @param {NamedState} state */
function paint(state) {
  const canvas = h("canvas", {
    class: "picture",
    width: SIZE,
    height: SIZE,
    role: "img",
    "aria-label": headline(state),
  });
  const brush = /** @type {Brush} */ (canvas.getContext("2d"));
  const page = getComputedStyle(document.body);
  const display = page.getPropertyValue("--display");
  Object.assign(brush, { lineCap: "round", lineJoin: "round" });
  paintFelt(brush);
  paintFan(brush);
  paintText(brush, headline(state), { y: 490, font: `700 78px ${display}`, colour: GOLD });
  paintScores(brush, state, page.fontFamily);
  const rules = rulesName(
    { preset: state.rules.preset, switches: state.rules.changes },
    findGame(state.id)?.rulesName,
  );
  const date = new Date().toLocaleDateString(language(), { dateStyle: "long" });
  paintText(brush, [t("app.name"), rules, date].join(" · "), {
    y: 990,
    font: `34px ${display}`,
    colour: "#fffd",
  });
  return canvas;
}

/** Shows the picture, to share or to save. Whoever gets it reads the person's name in place of "You". @param {NamedState} state */
export async function offerPicture(state) {
  const names = state.names.map((name) => (name === t("table.you") && settings().name) || name);
  const canvas = paint({ ...state, names });
  /** @type {Blob} */
  const blob = await new Promise((done) => canvas.toBlob((made) => done(/** @type {Blob} */ (made))));
  const files = [new File([blob], FILE_NAME, { type: blob.type })];
  // Closing the system's sheet rejects, and is no failure.
  const share = () => navigator.share({ files }).catch(() => {});
  const canShare = navigator.canShare?.({ files });
  const save = {
    class: `button grow${canShare ? "" : " primary"}`,
    onclick: () => download(FILE_NAME, blob),
  };
  const buttons = h(
    "div",
    { class: "dialog-foot row" },
    canShare &&
      h("button", { class: "button primary grow", onclick: share }, icon("share"), t("share.share")),
    h("button", save, icon("download"), t("victory.save")),
  );
  openDialog(t("victory.share"), canvas).append(buttons);
}
