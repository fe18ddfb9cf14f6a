/** The messages above the panels. Each has a line of its own, so that none hides another. */

import { find, html, say } from "./dom.js";

/** In the order shown. All but the last two are alarms. */
const TOPICS = /** @type {const} */ ([
  "server",
  "script",
  "error",
  "link",
  "tuning",
  "copy",
  "unstable",
  "running",
  "rival",
]);

const notice = find("#notice");
const lines = new Map(TOPICS.map((topic) => [topic, html(topic === "error" ? "pre" : "p")]));
notice.append(...lines.values());

/**
 * Sets the messages on some topics. An empty one takes the message away.
 *
 * @param {Partial<Record<typeof TOPICS[number], string>>} messages
 */
export function tell(messages) {
  for (const [topic, line] of lines) say(line, messages[topic] ?? line.textContent ?? "");
  const alarm = TOPICS.slice(0, -2).some((topic) => lines.get(topic)?.textContent);
  notice.classList.toggle("alarm", alarm);
}
