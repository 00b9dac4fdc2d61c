/** The menu of a game in play. */

import { toggle } from "../../kit/controls.js";
import { closeDialogs, openDialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { attempt, report } from "../../kit/notices.js";
import { download } from "../../kit/share.js";
import { tile } from "../../kit/tile.js";
import { t } from "../../kit/words.js";
import { notifySwitch } from "../../parts/notifications/notifications.js";
import { rulesSummary } from "../../parts/rules/summary.js";
import { openSettings } from "../../parts/shell.js";
import { describeTable } from "../../table/playback/narrate.js";
import { shortName } from "../../table/seats/names.js";
import { recordOf } from "../../transport/game-sync.js";
import { onDevice } from "../../transport/transport.js";
import { resign, sidesHere } from "./seats/resigning.js";
import { openPhrases } from "./talk.js";

/** @typedef {import("./session.js").Session} Session */

const dialogs = () => import("./seats/dialogs.js");

/** @param {string} id */
export async function downloadRecord(id) {
  download(`cassino-${id}.txt`, await recordOf(id));
}

function openHelp() {
  const lines = ["tap", "drag", "marks", "counts", "keys"].map((topic) => h("li", null, t(`help.${topic}`)));
  openDialog(t("game.help"), h("ul", { class: "list" }, lines));
}

/** @param {Session} session @param {() => import("../../types.js").TableState} onTable */
export function openGameMenu(session, onTable) {
  const { state, game } = session;
  const me = state.seats[state.seat];
  const people = state.seats.filter(({ kind }) => kind === "human");
  const othersPlayOn =
    state.phase !== "over" &&
    !game.tokens &&
    !state.club &&
    !me.stand_in &&
    people.some(({ local, stand_in }) => !local && !stand_in);
  const online = people.some(({ local }) => !local);
  const playing = state.phase !== "over" && sidesHere(state).length > 0;
  const hasRecord = state.hands_played > 0 && !state.club?.sealed;
  const atServer = online || !onDevice;
  /** @param {string} iconName @param {string} label @param {() => unknown} action */
  const item = (iconName, label, action) =>
    tile(
      attempt(async () => {
        closeDialogs();
        await action();
      }),
      iconName,
      label,
    );
  const read = () => {
    const lines = describeTable(onTable()).map((line) => h("li", null, line));
    openDialog(t("table.read"), h("ul", { class: "list" }, lines));
  };
  openDialog(
    t("nav.menu"),
    h(
      "div",
      { class: "tiles compact" },
      tile("/", "home", t("nav.home")),
      item("settings", t("settings.title"), openSettings),
      item("book", t("house.rules"), () => openDialog(t("house.rules"), rulesSummary(state))),
      item("learn", t("game.help"), openHelp),
      item("speak", t("table.read"), read),
      online && item("bubble", t("talk.say"), () => openPhrases(session)),
      atServer &&
        !game.tokens &&
        item("phone", t("game.move_seat"), async () => (await dialogs()).moveSeat(session)),
      atServer &&
        !state.club?.sealed &&
        item("eye", t("watch.invite"), async () => (await dialogs()).inviteWatchers(session)),
      state.seats.map(
        ({ name, can_reinvite, local }, seat) =>
          playing &&
          Boolean(can_reinvite && !local) &&
          item("person", t("reinvite.title", { name: shortName(name) }), async () =>
            (await dialogs()).inviteAgain(session, seat),
          ),
      ),
      othersPlayOn &&
        item("computer", t("game.play_for_me"), () => session.act("/stand-in", { seat: state.seat })),
      hasRecord && tile(`/replay/${game.id}`, "first", t("games.replay")),
      hasRecord && item("download", t("games.download"), () => downloadRecord(game.id)),
      playing &&
        !state.practice &&
        (state.can_resign || Boolean(game.tokens)) &&
        item("flag", t("resign.title"), () => resign(session)),
    ),
    me.host &&
      people.length > 1 &&
      toggle({
        label: t("new.hints"),
        checked: state.hints,
        onchange: (hints) => session.act("", { hints }, "PATCH").catch(report),
      }),
    online && notifySwitch(),
    h("p", { class: "small muted" }, t("game.saved")),
  );
}
