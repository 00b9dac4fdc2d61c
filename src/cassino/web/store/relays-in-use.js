import { stored } from "./storage.js";

/** Whether a game through relays goes on, so that the page knows without loading that transport. */
export const relaysInUse = stored("relays-in-use", 1, false);
