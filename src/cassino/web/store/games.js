/** The games of this browser: their seats' tokens, and how they stand. */

import { collection, loadAbout, saved } from "./collection.js";
import { dropKeys, keys } from "./keyring.js";
import { pledges } from "./pledges.js";
import { records } from "./records.js";
import { conforming, isObject, isRulesChoice, isSame, isText, listOf, orNull } from "./shapes.js";

/** @typedef {import("../types.js").Summary} Summary */
/**
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {string} token
 * @property {number} seat
 * @property {(string | null)[] | null} tokens By seat, where several people share this device.
 * @property {string | null} invite
 * @property {string[]} names
 * @property {(string | null)[]} levels
 * @property {import("../types.js").RulesChoice} rules
 * @property {string} rulesName What the person called these rules when the game began, if anything.
 * @property {string} preset
 * @property {Summary["phase"]} phase
 * @property {number[]} totals
 * @property {number[][]} sides
 * @property {"won" | "lost" | "drawn" | null} result
 * @property {number[]} winners The sides that won.
 * @property {boolean} lowestWins
 * @property {boolean} online People on other devices play in it.
 * @property {string | null} via The address of the device that keeps it, where it is played through relays.
 * @property {boolean} dealtHere This is that device.
 * @property {boolean} slow
 * @property {boolean} waiting It cannot go on without this device.
 * @property {boolean} asked Another player waits for this person to agree to something.
 * @property {boolean} standIn The computer is playing this person's seat.
 * @property {boolean} resigned This person has given it up.
 * @property {"ended" | "resigned" | "seat_lost" | null} unseen What has happened since the person last opened it.
 * @property {string[]} lostTokens Those of seats that have left this device, while it keeps others.
 * @property {string | null} rematch The table of a rematch that someone has asked for.
 * @property {boolean} rated It is of a kind that counts for the rating, if played unaided.
 * @property {boolean} hinted
 * @property {boolean} moved The person has made a move in it.
 * @property {import("#api").SetDeal | null} deal Where others have played the same cards.
 * @property {number} hands How many are finished.
 * @property {number} undos
 * @property {boolean} practice
 * @property {boolean} gone The table is no longer kept, or the seat has moved.
 * @property {number} updated Milliseconds since 1970.
 * @property {number} recorded How many hands its kept record holds.
 */

/** How long after a game an offer of a rematch is looked for, and shown. */
const REMATCH_MS = 7 * 86_400_000;

/** @type {SavedGame} */
const BLANK = {
  id: "",
  token: "",
  seat: 0,
  tokens: null,
  invite: null,
  names: [],
  levels: [],
  rules: { preset: "strict", switches: {} },
  rulesName: "",
  preset: "strict",
  phase: "playing",
  totals: [],
  sides: [],
  result: null,
  winners: [],
  lowestWins: false,
  online: false,
  via: null,
  dealtHere: false,
  slow: false,
  waiting: false,
  asked: false,
  standIn: false,
  resigned: false,
  unseen: null,
  lostTokens: [],
  rematch: null,
  rated: false,
  hinted: false,
  moved: false,
  deal: null,
  hands: 0,
  undos: 0,
  practice: false,
  gone: false,
  updated: 0,
  recorded: 0,
};

/** Any other field is of its blank's kind. */
const SHAPES = {
  tokens: orNull(listOf(orNull(isText))),
  invite: orNull(isText),
  via: orNull(isText),
  names: listOf(isText),
  levels: listOf(orNull(isText)),
  rules: isRulesChoice,
  totals: listOf(Number.isFinite),
  sides: listOf(listOf(Number.isInteger)),
  winners: listOf(Number.isInteger),
  result: orNull((result) => ["won", "lost", "drawn"].includes(result)),
  unseen: orNull((news) => ["ended", "resigned", "seat_lost"].includes(news)),
  lostTokens: listOf(isText),
  rematch: orNull(isText),
  deal: orNull((deal) => isObject(deal) && (isText(deal.code) || Date.parse(deal.date) > 0)),
  hands: (/** @type {any} */ count) => Number.isInteger(count) && count >= 0 && count < 1e4,
  recorded: (/** @type {any} */ count) => Number.isInteger(count) && count >= 0 && count < 1e4,
  updated: (/** @type {any} */ time) => typeof time === "number" && Number.isFinite(Number(new Date(time))),
};

/** Of two copies of one game. @param {SavedGame} own @param {SavedGame} other @returns {SavedGame} */
function merge(own, other) {
  const { token, tokens, gone } = own.gone && !other.gone ? other : own;
  return {
    ...(other.updated > own.updated ? other : own),
    ...{ token, tokens, gone },
    hinted: own.hinted || other.hinted,
    recorded: Math.max(own.recorded, other.recorded),
  };
}

/** @type {import("./collection.js").Collection<SavedGame>} */
export const savedGames = collection("games", {
  isSound: (game) => [game?.id, game?.token].every((text) => text && isText(text)),
  tidy: (game) => conforming(game, BLANK, SHAPES),
  merge,
  atStart: (game) => waitsForYou(game) || (isFollowed(game) && isShared(game)) || game.updated,
});

/** Sends `change` whenever the list does, in this tab or another. */
export const gamesEvents = savedGames.events;

/** Newest first: those with other people that go on, the latest few, and any that have been loaded. */
export const games = () => savedGames.values().sort((a, b) => b.updated - a.updated);

/** After this `games()` has every one. */
export const allGames = () => savedGames.load().then(games);

/** Among `games()`, which has the game that the page's address names. @param {string | undefined} id */
export const findGame = (id) => savedGames.get(id ?? "");

/** Any game, however old, with all that is kept about it. @param {string} id */
export async function loadGame(id) {
  await loadAbout(id);
  const rematch = findGame(id)?.rematch;
  if (rematch) await loadAbout(rematch);
  return findGame(id);
}

/**
 * Adds a game, which needs its `id`, `token` and `seat`, or changes one. It shows at once, and ends when stored.
 * @param {Partial<SavedGame> & {id: string}} changes
 */
export function rememberGame(changes) {
  const [known, updated] = [findGame(changes.id), Date.now()];
  if (known && isSame({ ...known, ...changes }, known)) return saved();
  return savedGames.update(changes.id, (before) => ({ ...BLANK, updated, ...before, ...changes }));
}

/** @param {string} id */
export function unlistGame(id) {
  dropKeys(id);
  records.remove(id);
  for (const [key, pledge] of pledges.entries()) if (pledge.id === id) pledges.remove(key);
  return savedGames.remove(id);
}

/** Whether people on other devices play in it, or may come to. @param {SavedGame} game */
export const isShared = ({ online, phase }) => online || phase === "waiting";

/** @param {SavedGame} game */
export const isUnfinished = ({ phase, gone }) => phase !== "over" && !gone;

/** @param {SavedGame} game */
const mayGetRematch = ({ phase, online, gone, updated }) =>
  phase === "over" && online && !gone && Date.now() - updated < REMATCH_MS;

/** Whether anything may yet happen at its table. @param {SavedGame} game */
export const isFollowed = (game) => isUnfinished(game) || mayGetRematch(game);

/** What other people wait for from this person, or else what the person has yet to learn. @param {SavedGame} game */
export function newsOf(game) {
  if (!isUnfinished(game)) return game.waiting && mayGetRematch(game) ? "rematch" : game.unseen;
  if (!game.online) return null;
  return game.waiting ? "turn" : game.asked ? "agreement" : game.standIn ? "stand_in" : null;
}

/** @param {SavedGame} game */
export const waitsForYou = (game) => newsOf(game) !== null;

/** Every token that may hold a seat at a table. @param {string} id */
export function tokensAt(id) {
  const game = findGame(id);
  const asked = keys().flatMap((key) => (key.id === id ? key.token : []));
  return [...new Set([game?.token, ...(game?.tokens ?? []), ...asked].flatMap((token) => token ?? []))];
}

/** The tables with a token that the list does not show: one whose answer was lost, or that another tab got. */
export function unsettled() {
  const shown = new Set(
    games().flatMap(({ id, token, tokens }) => [token, ...(tokens ?? [])].map((it) => id + it)),
  );
  return keys().flatMap(({ id, token }) => (shown.has(id + token) ? [] : id));
}

/** Whether a seat of this device is asked to agree to resigning, or to inviting someone again. @param {Pick<Summary, "seats" | "sides">} summary */
function isAsked({ seats, sides }) {
  const mustAnswer = (/** @type {number} */ seat) => seats[seat].local && !seats[seat].resigning;
  return (
    seats.some(({ reinvite }) => reinvite?.some((seat) => seats[seat].local)) ||
    sides.some((side) => side.some((seat) => seats[seat].resigning) && side.some(mustAnswer))
  );
}

/** @param {Summary} summary */
export function noteSummary({ id, seat, seats, rules, phase, totals, sides, side, winners, ...rest }) {
  const game = findGame(id);
  // An answer that was overtaken must not make an ended game end again.
  if (!game || (game.online && game.phase === "over" && phase !== "over")) return;
  const resigned = seats.every((each) => !each.local || each.resigned);
  const ending = rest.resigned === null || resigned ? "ended" : "resigned";
  const outcome = !winners.includes(side ?? -1) ? "lost" : winners.length > 1 ? "drawn" : "won";
  const offered =
    rest.rematch !== null && (game.rematch === rest.rematch ? game.waiting : !findGame(rest.rematch));
  rememberGame({
    id,
    winners,
    lowestWins: rules.lowest_wins,
    online: seats.some(({ kind, local }) => kind === "human" && !local),
    via: rest.relay?.via ?? null,
    dealtHere: rest.relay?.hosting ?? false,
    slow: rest.pace === "slow",
    waiting: phase === "over" ? offered : rest.waiting_for.some((other) => seats[other].local),
    asked: isAsked({ seats, sides }),
    standIn: seats.some((each) => each.local && each.stand_in && !each.resigned && !each.sits_out),
    unseen: phase !== "over" ? null : game.online && game.phase !== "over" ? ending : game.unseen,
    // A result that has gone into the rating, or been left out of it, stays so.
    ...(game.phase !== "over" && { rated: rest.rated, resigned }),
    hinted: game.hinted || (rest.aided && rest.undos === 0),
    rematch: rest.rematch,
    phase,
    totals,
    sides,
    undos: rest.undos,
    practice: rest.practice,
    hands: rest.hands_played,
    seat: game.tokens ? game.seat : (seat ?? game.seat),
    names: seats.map(({ name }) => name),
    levels: seats.map(({ level }) => level),
    preset: rules.preset,
    rules: { preset: rules.preset, switches: rules.changes },
    result: phase === "over" ? outcome : seats[seat ?? 0].resigned ? "lost" : null,
    updated: rest.updated * 1000,
  });
}
