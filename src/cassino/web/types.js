/** The shapes that pages share. Those of `#api` are generated from the OpenAPI document. */

/**
 * @typedef {import("#api").BuildJson} Build
 * @typedef {import("#api").Picked} Selection
 * @typedef {import("#api").ErrorAnswer} Refusal
 * @typedef {{preset: string, switches: TableRules["switches"]}} RulesChoice
 * @typedef {import("#api").AwardJson} Award
 * @typedef {import("#api").TableRules} TableRules
 * @typedef {Pick<import("#api").OptionsJson, "moves"> & Partial<import("#api").OptionsJson>} Options
 * @typedef {Pick<import("#api").BarePlay, "seat" | "move"> & Partial<import("#api").BarePlay>} Play
 * @typedef {import("#api").Counts} Counts
 * @typedef {import("#api").ScoreJson} Score
 * @typedef {import("#api").ShuffleJson} Shuffle
 * @typedef {import("#api").Leftovers} Leftovers
 * @typedef {import("#api").Result} Result
 */

/**
 * @typedef {object} TableState What the table component shows.
 * @property {number} seat
 * @property {number | null} turn
 * @property {string[]} hand
 * @property {string[]} table
 * @property {Build[]} builds
 * @property {number[]} hand_counts
 * @property {number | null} [dealer]
 * @property {number} [stock_count]
 * @property {number | null} [hand_index]
 * @property {boolean} [last_deal]
 * @property {Counts[]} [counts]
 * @property {number[]} [totals]
 * @property {number | null} [target]
 * @property {boolean} [partnerships]
 * @property {number[][]} [sides]
 * @property {Play[]} [history]
 * @property {{leftovers: Leftovers} | null} [result]
 * @property {string[]} [names]
 * @property {readonly {local: boolean}[]} [seats] Which are played on this device.
 * @property {(string | null)[]} [levels] Each computer's level, for its portrait.
 * @property {string[]} [covered] The cards under a covered opening.
 * @property {string[]} [notes] What is special about this hand, such as a carried pot.
 * @property {boolean} [watching] Seen by someone with no seat.
 * @property {(string | null)[]} [tags] A word beside each name, such as "Away".
 * @property {string[][] | number | null} [hands] Every seat's cards, to show open; or the game's length.
 * @property {TableRules} [rules] To mark what scores.
 * @property {string[]} [moves] The legal moves, from which suggestions are made.
 * @property {boolean} [concealed] Shows the seat's own cards face down.
 */

/**
 * @typedef {{relay?: {via: string, hosting: boolean}}} Relayed Where a device keeps the table: its address, and if it is this one.
 * @typedef {import("#api").Summary & Relayed} Summary
 * @typedef {import("#api").State & Relayed & {seat: number, side: number}} GameState
 * @typedef {Summary["seats"][number] & Partial<GameState["seats"][number]>} Seat
 */

export {};
