import assert from "node:assert/strict";
import * as fc from "fast-check";
import { dueRun, firingTimes } from "./slot.ts";

const at = (text) => Temporal.Instant.from(text);

for (
  const [name, time, now, due] of [
    ["on time", "01:00", "2030-01-05T06:00Z", "2030-01-05T06:00:00Z"],
    ["an hour early", "01:00", "2030-01-05T05:00Z", undefined],
    ["on waking at nine", "01:00", "2030-01-05T14:00Z", undefined],
    ["late, past midnight", "23:30", "2030-01-05T05:10Z", "2030-01-05T04:30:00Z"],
    ["a skipped time", "02:30", "2030-03-10T07:30Z", "2030-03-10T07:30:00Z"],
    ["the repeat of a repeated time", "01:30", "2030-11-03T06:30Z", "2030-11-03T05:30:00Z"],
  ]
) {
  Deno.test(`slot: a firing: ${name}`, () => {
    assert.equal(dueRun({ time, zone: "America/New_York" }, at(now))?.toString(), due);
  });
}

Deno.test("slot: a machine in any zone runs every day of a year, also if it drops the times that its clock skips", () => {
  const zone = fc.constantFrom("UTC", "America/New_York", "Europe/London", "Australia/Lord_Howe", "America/Santiago");
  const time = fc.constantFrom("00:00", "01:30", "02:30", "06:30", "07:15", "23:45");
  fc.assert(
    fc.property(time, zone, zone, (time, zone, machine) => {
      const times = firingTimes({ time, zone }, machine, at("2030-01-01T00:00Z"));
      const days = new Set();
      for (let day = Temporal.PlainDate.from("2029-12-29"); day.toString() < "2031-01-04"; day = day.add({ days: 1 })) {
        for (const plainTime of times) {
          const fired = day.toZonedDateTime({ timeZone: machine, plainTime });
          const due = fired.toPlainTime().equals(plainTime) && dueRun({ time, zone }, fired.toInstant());
          if (due) days.add(due.toZonedDateTimeISO(zone).toPlainDate().toString());
        }
      }
      assert.equal([...days].filter((day) => day.startsWith("2030")).length, 365);
    }),
    { seed: 1, numRuns: 25 },
  );
});
