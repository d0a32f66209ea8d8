const DURATION = /^(?:(\d+(?:\.\d+)?)h)?(?:(\d+(?:\.\d+)?)m)?(?:(\d+(?:\.\d+)?)s)?(?:(\d+)ms)?$/;

/** Timers overflow a little past this, and then fire at once. */
const LONGEST_SECONDS = 24 * 24 * 3600;

/** The seconds in `90`, `90s`, `4m`, `1m30s`, `1h` or `500ms`. Undefined for anything else, zero included. */
export function parseDuration(text: string): number | undefined {
  const match = DURATION.exec(text.trim().toLowerCase().replace(/^[\d.]+$/, "$&s"));
  if (!match) return undefined;
  const [hours, minutes, seconds, milliseconds] = match.slice(1).map((part) => Number(part ?? 0));
  const total = hours * 3600 + minutes * 60 + seconds + milliseconds / 1000;
  return total > 0 && total <= LONGEST_SECONDS ? total : undefined;
}
