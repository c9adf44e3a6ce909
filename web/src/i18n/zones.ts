/** Lists time zones, and converts between instants and their local times. */

/** Lists the time zones. `current` is included even if this browser does not list it. */
export function zonesWith(current: string): string[] {
  return [...new Set([current, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
}

/**
 * Converts a local time in a zone to an instant. `clock` is that local time, parsed as if it were
 * UTC.
 */
export function instantOf(clock: number, timeZone: string): string {
  // Twice, since the offset at the first guess can lie beyond a change of the clocks.
  const guess = clock - offsetAt(clock, timeZone);
  return new Date(clock - offsetAt(guess, timeZone)).toISOString();
}

/** Converts an instant to a zone's local time, as in 2030-01-07T18:00. */
export function clockAt(instant: string, timeZone: string): string {
  const time = Date.parse(instant);
  return new Date(time + offsetAt(time, timeZone)).toISOString().slice(0, 16);
}

function offsetAt(time: number, timeZone: string): number {
  const named = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }).format(
    time,
  );
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(named) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}
