/** The shapes that pages share. The server's are described in docs/http-api.md. */

/**
 * @typedef {object} Page
 * @property {HTMLElement} root
 * @property {Record<string, string>} params
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the person leaves the page.
 *
 * @typedef {object} Route
 * @property {string} path Such as "/table/:id".
 * @property {() => Promise<{render: (page: Page) => unknown}>} load
 * @property {string[]} [styles]
 * @property {boolean} [full] Fills the window instead of scrolling.
 * @property {{label: string, about: string, icon: string}} [nav] Its entry in the menu, as catalogue keys.
 */

/**
 * @typedef {{value: number, cards: string[], owner: number, multiple: boolean}} Build
 * @typedef {{cards: string[], loose: string[], builds: number[]}} Selection
 * @typedef {{code: string, message: string}} Refusal
 * @typedef {{preset: string, switches: Record<string, string | boolean>}} RulesChoice
 * @typedef {{name: string, field: string, contest: boolean, cards: string[]}} Award
 * @typedef {RulesChoice & {changes: RulesChoice["switches"], idle: string[], awards: Award[]}} TableRules
 *
 * @typedef {object} Options What a selection can do.
 * @property {string[]} moves
 * @property {string[]} [on_partner]
 * @property {Refusal | null} [refusal]
 * @property {number[][]} [sums]
 * @property {number[]} [worth]
 * @property {{loose: string[], builds: number[]}} [takes]
 *
 * @typedef {object} Play
 * @property {number} seat
 * @property {string} move
 * @property {number} [drew]
 * @property {string[]} [table_before]
 * @property {Build[]} [builds_before]
 * @property {boolean} [sweep]
 * @property {boolean} [dealt]
 * @property {boolean} [refused]
 *
 * @typedef {object} Counts
 * @property {number} cards
 * @property {number} spades
 * @property {number} aces
 * @property {boolean} big_cassino
 * @property {boolean} little_cassino
 * @property {number} sweeps
 *
 * @typedef {{total: number, items: {name: string, points: number}[], counts?: Counts, tally?: Counts}} Score
 * @typedef {{commitment: string, secret: string, randomness: string[], seed: string}} Shuffle
 * @typedef {{cards: string[], seat: number | null}} Leftovers
 *
 * @typedef {object} Result
 * @property {number} index
 * @property {number} dealer
 * @property {Score[]} scores
 * @property {number[]} winners The sides that won the hand.
 * @property {number[]} totals
 * @property {Leftovers} leftovers
 * @property {string[][]} captured
 * @property {Shuffle | null} shuffle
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
 * @property {(string | null)[]} [levels] Each computer's level, for its portrait.
 * @property {boolean} [watching] Seen by someone with no seat.
 * @property {(string | null)[]} [tags] A word beside each name, such as "Away".
 * @property {string[][] | number | null} [hands] Every seat's cards, to show open; or the game's length.
 * @property {TableRules} [rules] To star the cards that score.
 * @property {string[]} [moves] The legal moves, from which suggestions are made.
 * @property {boolean} [concealed] Shows the seat's own cards face down.
 */

/**
 * @typedef {object} Seat
 * @property {"human" | "computer" | "open"} kind
 * @property {string} name
 * @property {string | null} level
 * @property {boolean} host
 * @property {boolean} local
 * @property {boolean} ready
 * @property {boolean} stand_in
 * @property {boolean} [away]
 * @property {boolean} [can_stand_in]
 *
 * @typedef {object} Summary
 * @property {string} id
 * @property {number} version
 * @property {"waiting" | "playing" | "scored" | "over"} phase
 * @property {number} seat
 * @property {number | null} turn
 * @property {Seat[]} seats
 * @property {TableRules} rules
 * @property {number | null} target
 * @property {number | null} hands
 * @property {boolean} partnerships
 * @property {number[][]} sides
 * @property {number} side
 * @property {number[]} totals
 * @property {number[]} winners
 * @property {number} hands_played
 * @property {"full" | "host" | "ready"} start
 * @property {boolean} hints
 * @property {boolean} practice
 * @property {number} undos
 * @property {string | null} rematch
 * @property {number} updated
 *
 * @typedef {object} LiveFields
 * @property {Play[]} history
 * @property {Result | null} result
 * @property {string | null} commitment
 * @property {string | null} next_commitment
 * @property {boolean} can_undo
 *
 * @typedef {Omit<TableState, "result" | "history" | "hands" | "rules"> & Summary & LiveFields} GameState
 */

export {};
