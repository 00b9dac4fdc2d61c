/** A guest's requests. Its own engine answers from its copy of the table, and what changes that goes to the host. */

import { t } from "../../kit/words.js";
import { findGame } from "../../store/games.js";
import { relayJob } from "../device/engine.js";
import { ApiError, jsonReply } from "../request.js";
import { routeOf, writeToHost } from "./guest.js";
import { MOST_REQUESTS, MOST_TOKENS } from "./host.js";
import { changePost, followPosts, readPost } from "./posts.js";
import { tellingOfTheWait } from "./screen.js";

/** @typedef {import("./guest.js").Post} Post */
/** @typedef {import("./posts.js").Asking} Asking */
/** @typedef {import("../request.js").Reply} Reply */

/** Besides those answered with a state, the requests whose answer this device can foresee. */
const FORESEEN = ["/join", "/leave"];
/** What a page cannot be drawn without. */
const WORTH_WAITING_FOR = ["", "/preview"];
const SLOWER_RELAYS_MS = 2500;

/** @param {number} status @param {string} code @param {string} message */
const refusal = (status, code, message) => jsonReply(status, JSON.stringify({ code, message }));

/**
 * The first thing that `find` gives, now or after a change.
 * @template T
 * @param {string} id
 * @param {(post: Post) => T | undefined | false} find
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
function until(id, find, signal) {
  return tellingOfTheWait(id, signal, (waiting) => {
    return new Promise((resolve, reject) => {
      /** @param {import("./posts.js").Post | undefined} post */
      const look = (post) => {
        if (!post?.visiting) return reject(new ApiError("no_table", t("relay.closed"), 404));
        const found = find(/** @type {Post} */ (post));
        if (found) resolve(found);
      };
      followPosts((change) => change.id === id && look(change.post), waiting);
      waiting.addEventListener("abort", () => reject(waiting.reason));
      readPost(id).then(look, reject);
    });
  });
}

/** Stores a request and its letter, and answers with its number. @param {string} id @param {Asking} request @param {boolean} isAwaited */
async function forward(id, request, isAwaited) {
  let number = 0;
  await changePost(id, async (kept) => {
    const post = /** @type {Post} */ (kept);
    const { visiting } = post;
    if (post.isClosed) throw new ApiError("closed", t("relay.closed"), 409);
    const same = visiting.asked.at(-1);
    number = same && JSON.stringify(same.request) === JSON.stringify(request) ? same.number : 0;
    if (number) return;
    if (visiting.asked.length >= MOST_REQUESTS)
      throw new ApiError("host_away", t("relay.stage.waiting"), 409);
    number = ++visiting.count;
    visiting.asked.push({ number, request, isAwaited });
    const offered = request.token ? null : JSON.parse(request.body ?? "{}").token;
    if (offered) visiting.tokens = [...new Set([...visiting.tokens, offered])].slice(-MOST_TOKENS);
    post.goesOn ||= !visiting.sight?.cards || routeOf(post, request) === "/ready";
    await writeToHost(post);
  });
  return number;
}

/** @param {string} id @param {Asking} request @param {AbortSignal} [signal] */
async function askHost(id, request, signal) {
  const number = await forward(id, request, true);
  /** @param {Post} post */
  const answered = ({ visiting: { asked, answers } }) =>
    !asked.some((each) => each.number === number) && [answers.find((each) => each.number === number)];
  const [answer] = await until(id, answered, signal);
  return answer ? jsonReply(answer.status, answer.text) : refusal(409, "closed", t("relay.closed"));
}

/** Whether it is known how things stand, if only that this device has no place there. @param {Post} post */
const hasHeard = ({ visiting, due }) => Boolean(visiting.sight || (visiting.letter && due.length === 0));

/** A table that has closed can be read until the record of its finished hands is kept. @param {Post} post */
function isGone({ id, isClosed, visiting: { hands, handsPlayed } }) {
  const isUnrecorded = (findGame(id)?.recorded ?? handsPlayed) < handsPlayed;
  return isClosed && !(isUnrecorded && hands.filter(Boolean).length === handsPlayed);
}

/** The first relay to answer may have a letter from before this device's link was made. @param {Post} kept @param {AbortSignal} signal */
async function firstSight(kept, signal) {
  const post = hasHeard(kept) ? kept : await until(kept.id, (now) => hasHeard(now) && now, signal);
  if (post.visiting.sight || post.visiting.tokens.length > 0) return post;
  const patience = AbortSignal.timeout(SLOWER_RELAYS_MS);
  return until(post.id, (now) => Boolean(now.visiting.sight) && now, patience).catch(() => post);
}

/** Where the rematch is there already, accepting it need not wait for the host. @param {Post} post @param {Asking} request @param {AbortSignal} [signal] */
async function acceptRematch({ address, visiting }, request, signal) {
  const id = visiting.rematch;
  if (!id || (await readPost(id))?.address.host !== address.host) return null;
  const next = await until(id, (post) => hasHeard(post) && post, signal);
  const reply = await askAsGuest(next, { ...request, path: `/api/tables/${id}/ready` }, signal);
  return reply.status < 300 ? jsonReply(200, JSON.stringify({ id })) : null;
}

/** What this device's own engine makes of a request. @param {Post} post @param {Asking} request @param {AbortSignal} [signal] */
async function workOut({ visiting }, request, signal) {
  const { sight, hands, asked } = visiting;
  const sent = asked.map((each) => each.request);
  /** @type {{reply: Reply, for_host: boolean}} */
  const worked = await relayJob("answer", { sight, hands, sent, request }, signal);
  return worked;
}

/** @param {Post} kept @param {import("../request.js").Request | Asking} asked @param {AbortSignal} [signal] @returns {Promise<Reply>} */
export async function askAsGuest(kept, { method, path, body, token, lang }, signal) {
  const request = { method, path, body: body ?? null, token: token ?? null, lang };
  const route = routeOf(kept, request);
  if (route === "/claim") return askHost(kept.id, request, signal);
  const accepted = route === "/rematch" && (await acceptRematch(kept, request, signal));
  if (accepted) return accepted;
  const mayWait = signal && WORTH_WAITING_FOR.includes(route);
  if (!hasHeard(kept) && !mayWait) throw new ApiError("offline", t("relay.stage.waiting"), 0);
  const post = mayWait ? await firstSight(kept, signal) : kept;
  if (!post.visiting.sight) return refusal(401, "bad_token", t(token ? "relay.no_seat" : "relay.too_late"));
  if (isGone(post) && route !== "/record") return refusal(404, "no_table", t("relay.closed"));
  const { reply, for_host } = await workOut(post, request, signal);
  // This device can check only the invitations that were opened on it.
  if (route === "/join" && reply.status === 403) return askHost(post.id, request, signal);
  if (!for_host) return reply;
  const isForeseen =
    reply.status < 300 && (FORESEEN.includes(route) || JSON.parse(reply.text).type === "state");
  if (!isForeseen) return askHost(post.id, request, signal);
  await forward(post.id, request, false);
  return reply;
}
