/** When a scheduled task fires, asked for and confirmed in words. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ChangeEvent } from "react";
import type { When } from "@/api";
import { NextTimes } from "@/entities/schedules/NextTimes";
import { timesQuery } from "@/entities/schedules/queries";
import { useErrorText } from "@/i18n/errors";
import { useFormats } from "@/i18n/formats";
import { zonesWith } from "@/i18n/zones";
import { useDebounced } from "@/ui/debounce";
import { SelectField, TextField } from "@/ui/fields";
import { Note } from "@/ui/Note";
import { REPEATS, UNITS, whenOf, type Rhythm } from "./recurrence";
import { useText } from "./strings";

const DAYS = Array.from({ length: 31 }, (_, index) => String(index + 1));

interface Props {
  rhythm: Rhythm;
  onChange: (rhythm: Rhythm) => void;
}

export function RhythmFields({ rhythm, onChange }: Props) {
  const t = useText();
  const formats = useFormats();
  const { repeat, timezone } = rhythm;
  const zones = zonesWith(timezone);
  const when = whenOf(useDebounced(rhythm, 200));
  const bound = (name: keyof Rhythm) => ({
    label: t(name),
    value: rhythm[name],
    required: true,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
      onChange({ ...rhythm, [name]: target.value }),
  });
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField
          {...bound("repeat")}
          options={REPEATS.map((each) => [each, t(`repeat_${each}`)])}
        />
        {repeat === "weekly" && <SelectField {...bound("weekday")} options={formats.weekdays()} />}
        {repeat === "monthly" && (
          <SelectField
            {...bound("day")}
            options={[...DAYS.map((day) => [day, day] as const), ["L", t("lastDay")]]}
          />
        )}
        {repeat === "interval" ? (
          <div className="grid grid-cols-2 gap-3">
            <TextField {...bound("count")} type="number" min={1} step="any" />
            <SelectField
              {...bound("unit")}
              options={(Object.keys(UNITS) as Rhythm["unit"][]).map((unit) => [unit, t(unit)])}
            />
          </div>
        ) : repeat === "once" ? (
          <TextField {...bound("moment")} type="datetime-local" max="9999-12-31T23:59" />
        ) : repeat === "cron" ? (
          <TextField {...bound("cron")} placeholder="0 18 * * 1-5" maxLength={400} />
        ) : (
          <TextField {...bound("time")} type="time" />
        )}
        <SelectField {...bound("timezone")} options={zones.map((zone) => [zone, zone])} />
      </div>
      {when && <Confirmation when={when} />}
    </>
  );
}

function Confirmation({ when }: { when: When }) {
  const describe = useErrorText();
  const { data, error } = useQuery({ ...timesQuery(when), placeholderData: keepPreviousData });
  if (error) return <Note tone="warn" text={describe(error)} />;
  return (
    <div role="status" className="min-h-24">
      {data && <NextTimes {...data} timezone={when.timezone} />}
    </div>
  );
}
