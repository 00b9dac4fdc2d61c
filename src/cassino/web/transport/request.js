/** What every transport takes and gives. */

/**
 * @typedef {object} Request
 * @property {string} method
 * @property {string} path Such as "/api/tables".
 * @property {string} [body]
 * @property {string} [token]
 * @property {string} lang
 *
 * @typedef {{status: number, type: string, text: string}} Reply
 * @typedef {(request: Request, signal?: AbortSignal) => Promise<Reply>} Send Rejects if nothing answers.
 */

/** @typedef {"live" | "lost" | "gone" | "replaced"} Status */
/**
 * @typedef {object} Listener
 * @property {string} id
 * @property {string} token
 * @property {(message: any) => void} onmessage
 * @property {(status: Status) => void} onstatus
 */

/** How far a letter through relays has got. @typedef {"sending" | "sent" | "received" | "waiting" | "kept" | "cut_off" | "unreadable" | null} Delivery */

/**
 * @typedef {object} Transport What each folder's `transport.js` exports.
 * @property {Send} send
 * @property {(listener: Listener, signal: AbortSignal) => unknown} listen Tells of each change at a table.
 * @property {(id: string) => Promise<unknown>} [forget] Drops what this device keeps of a table.
 */

/** @param {string} path */
export const tableIn = (path) => /^\/api\/tables\/([^/?]+)/.exec(path)?.[1];

/** @param {number} status @param {string} text @returns {Reply} */
export const jsonReply = (status, text) => ({ status, type: "application/json", text });

/** A refusal, already in the person's language. `status` is 0 when the server could not be reached. */
export class ApiError extends Error {
  /** @param {string} code @param {string} message @param {number} status */
  constructor(code, message, status) {
    super(message);
    this.code = code;
    this.status = status;
  }
}
