/** A time of day, as HH:MM, in a zone. */
export interface Slot {
  readonly time: string;
  readonly zone: string;
}

/** A run that starts later than this, as after sleep, is dropped. It also spans a change of the clocks. */
export const GRACE_MINUTES = 120;

/** A time that the clocks skip falls as much later, and one that they repeat counts the first time. */
function onDay({ time, zone }: Slot, day: Temporal.PlainDate): Temporal.Instant {
  return day.toZonedDateTime({ timeZone: zone, plainTime: time }).toInstant();
}

function around(slot: Slot, now: Temporal.Instant, daysAhead: number): Temporal.Instant[] {
  const today = now.toZonedDateTimeISO(slot.zone).toPlainDate();
  return Array.from({ length: daysAhead + 3 }, (_, index) => onDay(slot, today.add({ days: index - 2 })));
}

export function nextRun(slot: Slot, now: Temporal.Instant): Temporal.Instant {
  return around(slot, now, 2).find((instant) => instant.epochMilliseconds > now.epochMilliseconds)!;
}

/** The run that a firing at `now` belongs to. Undefined if the firing is stale. */
export function dueRun(slot: Slot, now: Temporal.Instant): Temporal.Instant | undefined {
  return around(slot, now, 1).find((instant) => {
    const minutesLate = (now.epochMilliseconds - instant.epochMilliseconds) / 60_000;
    return minutesLate > -1 && minutesLate <= GRACE_MINUTES;
  });
}

/**
 * Every time that a clock in `clockZone` shows at the slot, over the next years. Few schedulers can follow a zone, so
 * they fire at all of these, and the guard lets one firing a day through.
 */
export function firingTimes(slot: Slot, clockZone: string, now: Temporal.Instant): Temporal.PlainTime[] {
  const times = around(slot, now, 3 * 366).map((instant) => instant.toZonedDateTimeISO(clockZone).toPlainTime());
  return [...new Set(times.map(String))].sort().map((time) => Temporal.PlainTime.from(time));
}
