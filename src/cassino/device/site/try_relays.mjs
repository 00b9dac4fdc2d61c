// Tries relays as the page does, and prints the outcomes as JSON. It is run from a copy of the page's folder.

import { tryRelay } from "./transport/relay/trial.js";

console.log(JSON.stringify(await Promise.all(process.argv.slice(2).map(tryRelay))));
process.exit();
