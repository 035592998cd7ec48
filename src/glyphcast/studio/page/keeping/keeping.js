import { begin, workOf } from "../work.js";

export async function start() {
  const options = { font: ["Pacifico"], size: ["18"], hole: ["4"], plate_color: ["#0f8b8d"] };
  begin(workOf({ make: "sign", text: "Olivia", options }));
}
